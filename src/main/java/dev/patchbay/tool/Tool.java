package dev.patchbay.tool;

import dev.patchbay.protocol.Fields;
import dev.patchbay.upstream.LocalCall;
import java.util.Objects;

/**
 * A tool that Patchbay runs itself.
 *
 * @param definition as {@code tools/list} shows it, with {@code name}, {@code description} and
 *     {@code inputSchema}
 */
public record Tool(Fields definition, Action action) {
  /** What a tool does. It may block, and is interrupted if its call is cancelled or times out. */
  public interface Action {
    /**
     * Carries out one call.
     *
     * @param arguments valid by the tool's schema
     * @return the call's result; see {@link Results}
     * @throws Exception to fail the call with the exception's message
     */
    Fields run(Fields arguments, LocalCall call) throws Exception;
  }

  public String name() {
    return Objects.requireNonNull(definition.text("name"), "a tool has no name");
  }
}
