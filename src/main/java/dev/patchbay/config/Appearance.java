package dev.patchbay.config;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a server is shown to clients.
 *
 * @param aliases other ways to start a name that calls may use, separator and all, such as {@code
 *     id.}
 * @param onlyTools patterns for the only tools to offer
 * @param hide patterns for the tools, prompts and resources that clients must not see or use
 * @param overrides by the server's own name for the tool
 * @param pinned whether new and changed tools are withheld until they are approved
 */
public record Appearance(
    String prefix,
    boolean prefixesPrompts,
    List<String> aliases,
    List<String> onlyTools,
    List<String> hide,
    Map<String, ToolOverride> overrides,
    List<Instruction> instructions,
    boolean pinned) {
  public static final List<String> EVERY_TOOL = List.of("*");

  /** The operator's words for a tool. The name is the whole one that clients see. */
  public record ToolOverride(@Nullable String name, @Nullable String description) {}

  /** One message for the model, from {@code user} or {@code assistant}. */
  public record Instruction(String role, String text) {}

  /** The server as it is, behind a prefix. */
  public static Appearance prefixed(String prefix) {
    return new Appearance(
        prefix, true, List.of(), EVERY_TOOL, List.of(), Map.of(), List.of(), false);
  }

  public String instructionText() {
    return instructions.stream().map(Instruction::text).collect(Collectors.joining("\n\n"));
  }
}
