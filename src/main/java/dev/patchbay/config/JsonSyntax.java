package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;

/** JSON, with comments and trailing commas. */
final class JsonSyntax implements Syntax {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  @Override
  public JsonParser open(String file, byte[] bytes) throws IOException {
    return FACTORY.createParser(bytes);
  }

  @Override
  public String explain(String file, JsonProcessingException mistake) {
    return Syntax.place(file, mistake.getLocation()) + ": " + reword(mistake.getOriginalMessage());
  }

  /** Jackson quotes a bare word, which may be a key that lost its quotes. */
  private static String reword(String problem) {
    if (problem.startsWith("Unrecognized token") || problem.startsWith("Non-standard token")) {
      return "a word is not valid JSON. Put text in double quotes.";
    }
    if (problem.startsWith("Invalid UTF-8")) {
      return "a character is not valid here. Use straight quotes and plain spaces, and save the"
          + " file as UTF-8.";
    }
    if (problem.contains("character escape")) {
      return "a backslash starts no JSON escape. Double each backslash, as in C:\\\\tools.";
    }
    return "not valid JSON: "
        + problem.replaceFirst(" \\((start marker|for \\w+ start).*", "")
        + ". Check the commas, quotes and brackets on this line and the one before.";
  }
}
