package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.upstream.LocalCall;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What stands behind some of the built-in tools: a feature of Patchbay, or the plugged.in App. */
public interface Backend {
  Set<BuiltinTool> tools();

  /** The instructions of the servers that it supplies. */
  default List<Prompt> prompts() {
    return List.of();
  }

  /**
   * Gives the facts of the reply, in the shape that the plugged.in App gives them. May block.
   *
   * @param arguments valid by the tool's schema, with its defaults filled in
   * @throws Exception to fail the call with the exception's message
   */
  Fields run(BuiltinTool tool, Fields arguments, String workspace, LocalCall call) throws Exception;

  /** Its documents as resources, which are offered where {@code pluggedin_get_document} is. */
  default @Nullable Shelf shelf() {
    return null;
  }
}
