package dev.patchbay.protocol;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Checks JSON in one streaming pass and notes where its values lie, without decoding them. */
final class JsonScanner {
  private static final int MAX_NESTING = 1000;

  /** Bounds the index, in which a value takes many times the space that it can on the wire. */
  private static final int MAX_LOCATED = 1_000_000;

  /** A factory keeps every key that it has seen, however long, so it is renewed now and then. */
  private static final long FACTORY_LIFETIME_BYTES = 16 * 1024 * 1024;

  private static final JsonFactoryBuilder FACTORIES =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .recyclerPool(JsonRecyclerPools.threadLocalPool())
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_NESTING)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build());

  // A race between threads could only renew the factory early or late.
  private static volatile JsonFactory factory = FACTORIES.build();
  private static long scannedBytes;

  private final JsonParser parser;
  private final byte[] bytes;
  private final int origin;
  private int located;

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
    return scan(string, JsonScanner::text);
  }

  private interface Pass<T> {
    T run(JsonScanner scanner) throws IOException;
  }

  private static <T> T scan(Slice source, Pass<T> pass) {
    try (JsonParser parser = factory().createParser(source.bytes, source.start, source.size())) {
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
    } finally {
      scannedBytes += source.size();
    }
  }

  static JsonFactory factory() {
    if (scannedBytes > FACTORY_LIFETIME_BYTES) {
      scannedBytes = 0;
      factory = FACTORIES.build();
    }
    return factory;
  }

  static RpcException notJson(String reason) {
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

  /** The parser's own {@code getText} copies a long text a character at a time. */
  private String text() throws IOException {
    return new String(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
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
    }
    return new Fields(members.toArray(new Member[0]), new Slice(bytes, start, tokenStart() + 1));
  }

  /** The objects that the relay always looks into, and so indexes in the first pass. */
  private boolean isEnvelope(String name) {
    return (name.equals("params")
            || name.equals("result")
            || name.equals("error")
            || name.equals("_meta"))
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
    if (++located > MAX_LOCATED) {
      throw RpcException.invalidRequest(
          "The part of the message that Patchbay must read has more than the limit of "
              + MAX_LOCATED
              + " values.");
    }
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
