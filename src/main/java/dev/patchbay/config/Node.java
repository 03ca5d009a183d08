package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value in a config file that knows where it stands.
 *
 * @param place the file and line
 * @param text a scalar as it was written
 */
record Node(
    String place, JsonToken type, String text, List<Node> elements, Map<String, Node> members) {

  private static final JsonFactory JSON_WITH_COMMENTS =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  static Node emptyObject(String place) {
    return new Node(place, JsonToken.START_OBJECT, "", List.of(), Map.of());
  }

  static Node read(Path file) {
    try {
      return parse(file.toString(), Files.readAllBytes(file));
    } catch (NoSuchFileException e) {
      throw new ConfigException(file + ": there is no such file. Check the path.");
    } catch (IOException e) {
      throw new ConfigException(file + ": the file cannot be read (" + e + "). Check the path.");
    }
  }

  static Node parse(String file, byte[] json) {
    try (JsonParser parser = JSON_WITH_COMMENTS.createParser(json)) {
      if (parser.nextToken() == null) {
        throw new ConfigException(file + ":1: the file is empty. Write {\"mcpServers\": {}}.");
      }
      Node root = read(file, parser);
      if (parser.nextToken() != null) {
        throw new ConfigException(
            place(file, parser) + ": more follows the closing brace. Wrap it all in one { }.");
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation where = e.getLocation();
      throw new ConfigException(
          file + ":" + (where == null ? 1 : where.getLineNr()) + ": " + explain(e));
    } catch (IOException e) {
      throw new ConfigException(file + ": the file cannot be read (" + e + "). Check the path.");
    }
  }

  private static Node read(String file, JsonParser parser) throws IOException {
    Node node =
        new Node(
            place(file, parser),
            parser.currentToken(),
            parser.getText(),
            new ArrayList<>(),
            new LinkedHashMap<>());
    while (node.type.isStructStart() && !parser.nextToken().isStructEnd()) {
      if (node.type == JsonToken.START_OBJECT) {
        String name = parser.currentName();
        parser.nextToken();
        node.members.put(name, read(file, parser));
      } else {
        node.elements.add(read(file, parser));
      }
    }
    return node;
  }

  private static String place(String file, JsonParser parser) {
    return file + ":" + parser.currentTokenLocation().getLineNr();
  }

  /** Jackson quotes a bare word, which may be a key that lost its quotes, so that is reworded. */
  private static String explain(JsonProcessingException syntaxError) {
    String problem = syntaxError.getOriginalMessage();
    if (problem.startsWith("Unrecognized token")) {
      return "a word is not valid JSON. Put text in double quotes.";
    }
    if (problem.startsWith("Duplicate")) {
      return problem + ". Rename or remove one of the two.";
    }
    if (problem.contains("character escape")) {
      return "a backslash starts no JSON escape. Double each backslash, as in C:\\\\tools.";
    }
    return "not valid JSON: "
        + problem.replaceFirst(" \\((start marker|for \\w+ start).*", "")
        + ". Check the commas, quotes and brackets on this line and the one before.";
  }

  ConfigException error(String problemAndFix) {
    return new ConfigException(place + ": " + problemAndFix);
  }
}
