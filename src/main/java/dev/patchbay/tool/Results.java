package dev.patchbay.tool;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.util.List;

/** The usual results of a tool call. */
public final class Results {
  private Results() {}

  public static Fields text(String text) {
    return Fields.of("content", Json.array(List.of(Fields.of("type", "text").with("text", text))));
  }

  /** Text for the model, and the same facts for a program. */
  public static Fields structured(String text, Fields data) {
    return text(text).with("structuredContent", data);
  }

  /** A failure that the model is to read, and may be able to mend. */
  public static Fields error(String message) {
    return text(message).with("isError", Literal.TRUE);
  }
}
