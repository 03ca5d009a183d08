package dev.patchbay.protocol;

import org.jspecify.annotations.Nullable;

/** Which of a server's questions a client can answer. */
public final class Capabilities {
  public static final String TASKS_EXTENSION = "io.modelcontextprotocol/tasks";

  /** What a modern client declares in order to use tasks. */
  public static final Fields TASKS =
      Fields.of("extensions", Fields.of(TASKS_EXTENSION, Fields.EMPTY));

  private Capabilities() {}

  /** Whether the request is one of the three that both eras can put to a client. */
  public static boolean isQuestion(Message request) {
    return missingFor(request, Fields.EMPTY) != null;
  }

  /** The capability that the question needs and the client lacks; null if there is none. */
  public static @Nullable Fields missingFor(Message question, Fields declared) {
    Fields params = question.params();
    return switch (question.method()) {
      case Method.LIST_ROOTS -> missing(declared, "roots", null);
      case Method.SAMPLE -> missing(declared, "sampling", params.has("tools") ? "tools" : null);
      case Method.ELICIT -> missing(declared, "elicitation", elicitationMode(params, declared));
      default -> null;
    };
  }

  /** A client that names no mode has forms. */
  private static @Nullable String elicitationMode(Fields params, Fields declared) {
    if ("url".equals(params.text("mode"))) {
      return "url";
    }
    return declared.fields("elicitation").has("url") ? "form" : null;
  }

  private static @Nullable Fields missing(Fields declared, String name, @Nullable String part) {
    if (declared.has(name) && (part == null || declared.fields(name).has(part))) {
      return null;
    }
    return Fields.of(name, part == null ? Fields.EMPTY : Fields.of(part, Fields.EMPTY));
  }

  public static RpcException lacking(int code, Fields missing) {
    return new RpcException(
            code, "This call needs a capability that the client did not declare: " + missing)
        .data(Fields.of("requiredCapabilities", missing));
  }

  /** For a party whose era has no tasks extension, or that must not be offered it. */
  public static Fields withoutTasksExtension(Fields capabilities) {
    Fields extensions = capabilities.fields("extensions");
    return extensions.has(TASKS_EXTENSION)
        ? capabilities.with("extensions", extensions.without(TASKS_EXTENSION))
        : capabilities;
  }
}
