package dev.patchbay.playground;

import java.util.List;
import java.util.Map;

/**
 * One reply of a model, and the calls that it asked for.
 *
 * @param signatures the provider's seals on the thinking, which it wants back
 * @param note why it ended early, or empty
 */
public record Step(
    Draft words, Map<String, Object> signatures, List<ToolCall> calls, String note, Usage usage) {
  Step withCalls(List<ToolCall> changed) {
    return new Step(words, signatures, changed, note, usage);
  }
}
