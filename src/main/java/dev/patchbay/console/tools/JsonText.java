package dev.patchbay.console.tools;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.patchbay.protocol.Json;
import java.io.IOException;
import java.io.StringWriter;

/** JSON laid out for reading, with its numbers as they were sent. */
public final class JsonText {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final DefaultPrettyPrinter LAYOUT =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);

  /** Indents can make a deep value hundreds of times larger. */
  private static final int LARGEST_INDENTED = 100_000;

  private JsonText() {}

  /** What is too large or too deep for that stays on one line. */
  public static String indented(Json value) {
    if (value.size() > LARGEST_INDENTED) {
      return value.toString();
    }
    StringWriter text = new StringWriter();
    try (JsonParser in = FACTORY.createParser(value.toBytes());
        JsonGenerator out =
            FACTORY.createGenerator(text).setPrettyPrinter(LAYOUT.createInstance())) {
      while (in.nextToken() != null) {
        if (in.currentToken().isNumeric()) {
          out.writeNumber(in.getText());
        } else {
          out.copyCurrentEvent(in);
        }
      }
    } catch (IOException e) {
      return value.toString();
    }
    return text.toString();
  }
}
