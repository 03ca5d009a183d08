package dev.patchbay.library;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;

/** JSON as lines of {@code name: value}, so that what it escapes can be found. */
final class JsonWords {
  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private JsonWords() {}

  static String of(String json) {
    StringBuilder words = new StringBuilder();
    try (JsonParser parser = LENIENT.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.FIELD_NAME) {
          words.append(parser.getText()).append(": ");
        } else if (token.isScalarValue()) {
          words.append(parser.getText()).append('\n');
        }
      }
      return words.toString();
    } catch (IOException e) {
      throw Refusal.corrupt(Format.JSON, e);
    }
  }
}
