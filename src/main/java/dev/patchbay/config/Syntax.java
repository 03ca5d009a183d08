package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A way to write a config file. Each has a class of its own, so its library loads only if used. */
interface Syntax {
  static Syntax of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".yaml") || name.endsWith(".yml")) {
      return new YamlSyntax();
    }
    return name.endsWith(".toml") ? new TomlSyntax() : new JsonSyntax();
  }

  JsonParser open(String file, byte[] bytes) throws IOException;

  /** The place, the problem and the fix, but not the line's text, which may hold a secret. */
  String explain(String file, JsonProcessingException mistake);

  default Node parse(String file, byte[] bytes) {
    try (JsonParser parser = open(file, bytes)) {
      if (parser.nextToken() == null) {
        throw new ConfigException(file + ":1: the file is empty. Write {\"mcpServers\": {}}.");
      }
      Node root = read(file, parser);
      if (parser.nextToken() != null) {
        throw new ConfigException(
            place(file, parser.currentTokenLocation())
                + ": more follows the end of the config. Make it all one object.");
      }
      return root;
    } catch (JsonProcessingException e) {
      throw new ConfigException(explain(file, e));
    } catch (IOException e) {
      throw new ConfigException(file + ": the file is not text. Save it as UTF-8.");
    }
  }

  private static Node read(String file, JsonParser parser) throws IOException {
    JsonLocation start = parser.currentTokenLocation();
    JsonToken type = parser.currentToken();
    Node node =
        new Node(
            place(file, start),
            type,
            type == JsonToken.VALUE_NULL || type.isStructStart() ? "" : parser.getText(),
            new ArrayList<>(),
            new LinkedHashMap<>());
    Set<String> ownKeys = new HashSet<>();
    while (type.isStructStart() && !parser.nextToken().isStructEnd()) {
      if (node.isList()) {
        node.elements().add(read(file, parser));
        continue;
      }
      String key = parser.currentName();
      // What YAML's "<<" merges in was written further up, and yields to the object's own keys.
      boolean merged = parser.currentTokenLocation().getLineNr() < start.getLineNr();
      parser.nextToken();
      Node value = read(file, parser);
      if (merged) {
        node.members().putIfAbsent(key, value);
      } else if (ownKeys.add(key)) {
        node.members().put(key, value);
      } else {
        throw value.error("\"" + key + "\" is there twice. Rename or remove one of the two.");
      }
    }
    return node;
  }

  /** TOML's parser knows the line of a syntax error only. */
  static String place(String file, @Nullable JsonLocation where) {
    return where == null || where.getLineNr() < 1 ? file : file + ":" + where.getLineNr();
  }
}
