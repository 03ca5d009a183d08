package dev.patchbay.gateway;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import org.jspecify.annotations.Nullable;

/**
 * A tool call, prompt or resource read that has ended. It holds on to both messages.
 *
 * @param startedAt milliseconds since 1970
 * @param server empty if the call was refused before one was found
 * @param item the server's own name or URI for it, or else the one that was asked for
 * @param response the server's, or the gateway's error in its place
 */
public record CallRecord(
    long startedAt,
    long micros,
    Identity caller,
    String workspace,
    String server,
    Kind kind,
    String item,
    Outcome outcome,
    Message request,
    Message response) {
  /** What was asked for. */
  public enum Kind {
    TOOL,
    PROMPT,
    RESOURCE;

    static @Nullable Kind of(Message request) {
      return switch (request.method()) {
        case Method.CALL_TOOL -> TOOL;
        case Method.GET_PROMPT -> PROMPT;
        case Method.READ_RESOURCE -> RESOURCE;
        default -> null;
      };
    }
  }

  /** How it ended. */
  public enum Outcome {
    OK,
    /** The tool's result has {@code isError}. */
    TOOL_ERROR,
    /** A JSON-RPC error, from the server or in its place. */
    ERROR,
    /** By a limit, or as unknown. It reached no server. */
    REFUSED,
    CANCELLED,
    /** The server asked for input. The retry is a call of its own. */
    INPUT_REQUIRED;

    public boolean isFailure() {
      return this == TOOL_ERROR || this == ERROR || this == REFUSED;
    }
  }
}
