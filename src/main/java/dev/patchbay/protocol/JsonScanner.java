package dev.patchbay.protocol;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Checks JSON in one streaming pass and notes where its values lie, without decoding them. */
final class JsonScanner {
  private static final int MAX_NESTING = 1000;

  /** Bounds the index of one object, which takes ten times the space of the shortest member. */
  private static final int MAX_MEMBERS = 100_000;

  static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_NESTING)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final JsonParser parser;
  private final byte[] bytes;
  private final int origin;

  private JsonScanner(JsonParser parser, Slice source) {
    this.parser = parser;
    this.bytes = source.bytes;
    this.origin = source.start;
  }

  static Json parse(byte[] bytes) {
    return scan(new Slice(bytes, 0, bytes.length), JsonScanner::document);
  }

  static Fields fields(Slice object) {
    return scan(object, JsonScanner::object);
  }

  static List<Json> elements(Slice array) {
    return scan(array, JsonScanner::array);
  }

  static String unescape(Slice string) {
    return scan(string, scanner -> scanner.parser.getText());
  }

  private interface Pass<T> {
    T run(JsonScanner scanner) throws IOException;
  }

  private static <T> T scan(Slice source, Pass<T> pass) {
    try (JsonParser parser = JSON.createParser(source.bytes, source.start, source.size())) {
      if (parser.nextToken() == null) {
        throw notJson("the message is empty");
      }
      return pass.run(new JsonScanner(parser, source));
    } catch (StreamConstraintsException e) {
      throw RpcException.invalidRequest(
          "The message is nested deeper than the limit of " + MAX_NESTING + " levels.");
    } catch (JsonProcessingException e) {
      throw notJson(e.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ start).*", ""));
    } catch (IOException e) {
      throw notJson("the message is not UTF-8");
    }
  }

  private static RpcException notJson(String reason) {
    return new RpcException(ErrorCode.PARSE_ERROR, "Not valid JSON: " + reason + ".").status(400);
  }

  private Json document() throws IOException {
    int start = tokenStart();
    if (start < 0) {
      throw notJson("the message is not UTF-8");
    }
    Json value;
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      value = object();
    } else {
      parser.skipChildren();
      value = new Slice(bytes, start, skipSpaceBack(bytes.length));
    }
    if (parser.nextToken() != null) {
      throw notJson("more follows the first value");
    }
    if (parser.currentLocation().getLineNr() > 1) {
      flatten();
    }
    return value;
  }

  /** Valid JSON has line breaks only between tokens, where a space means the same. */
  private void flatten() {
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '\n' || bytes[i] == '\r') {
        bytes[i] = ' ';
      }
    }
  }

  private Fields object() throws IOException {
    int start = tokenStart();
    int delimiter = start;
    List<Member> members = new ArrayList<>(6);
    parser.nextToken();
    while (parser.currentToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      boolean descend = parser.nextToken() == JsonToken.START_OBJECT && isEnvelope(name);
      int valueStart = tokenStart();
      Json value = descend ? object() : null;
      int memberStart = delimiter + 1;
      delimiter = skipToDelimiter();
      int valueEnd = skipSpaceBack(delimiter);
      value = value != null ? value : new Slice(bytes, valueStart, valueEnd);
      members.add(new Member(name, value, bytes, memberStart, valueStart, valueEnd, delimiter));
      if (members.size() > MAX_MEMBERS) {
        throw RpcException.invalidRequest(
            "An object of the envelope has more than the limit of " + MAX_MEMBERS + " members.");
      }
    }
    return new Fields(members.toArray(new Member[0]), new Slice(bytes, start, tokenStart() + 1));
  }

  /** The objects that the relay always looks into, and so indexes in the first pass. */
  private boolean isEnvelope(String name) {
    return (name.equals("params") || name.equals("result") || name.equals("_meta"))
        && parser.getParsingContext().getNestingDepth() <= 3;
  }

  private List<Json> array() throws IOException {
    List<Json> elements = new ArrayList<>();
    parser.nextToken();
    while (parser.currentToken() != JsonToken.END_ARRAY) {
      int start = tokenStart();
      Json object = parser.currentToken() == JsonToken.START_OBJECT ? object() : null;
      int end = skipSpaceBack(skipToDelimiter());
      elements.add(object != null ? object : new Slice(bytes, start, end));
    }
    return elements;
  }

  /**
   * Moves past the current value and finds the comma or bracket after it. Looking back from the
   * next token spares asking the parser where a string ends, for which it would decode the string.
   */
  private int skipToDelimiter() throws IOException {
    parser.skipChildren();
    boolean last = Objects.requireNonNull(parser.nextToken()).isStructEnd();
    return last ? tokenStart() : skipSpaceBack(tokenStart()) - 1;
  }

  private int skipSpaceBack(int end) {
    int position = end;
    while ((bytes[position - 1] & 0xff) <= ' ') {
      position--;
    }
    return position;
  }

  private int tokenStart() {
    return origin + (int) parser.currentTokenLocation().getByteOffset();
  }
}
