package dev.patchbay.testing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Short ways to write and read JSON in tests. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final ObjectReader STRICT =
      MAPPER
          .reader()
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

  private Json() {}

  /** Reads what a program wrote, and fails unless it is one valid value with no repeated key. */
  public static JsonNode parse(String text) {
    return read(STRICT, text);
  }

  /** Reads a literal in a test, where single quotes save escaping. */
  public static JsonNode json(String literal) {
    return read(STRICT.with(JsonReadFeature.ALLOW_SINGLE_QUOTES), literal);
  }

  /** Builds an object from keys and values in turn. */
  public static ObjectNode object(Object... keysAndValues) {
    ObjectNode object = MAPPER.createObjectNode();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.set((String) keysAndValues[i], tree(keysAndValues[i + 1]));
    }
    return object;
  }

  public static JsonNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  /** The text of one field of each element. */
  public static List<String> each(JsonNode array, String field) {
    return array.valueStream().map(element -> element.path(field).asText()).toList();
  }

  private static JsonNode read(ObjectReader reader, String text) {
    try {
      return reader.readTree(text);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not valid JSON: " + abbreviate(text), e);
    }
  }

  static String abbreviate(String text) {
    return text.length() <= 2000 ? text : text.substring(0, 2000) + "...";
  }
}
