package dev.patchbay.builtin;

import dev.patchbay.catalog.View;
import dev.patchbay.config.Appearance.Instruction;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A prompt with no arguments, whose messages are fixed.
 *
 * @param server the server that it is about, if any
 */
public record Prompt(
    String name, String description, List<Instruction> messages, @Nullable String server) {
  /** The operator's instructions for a server, under the name that plugged.in gave them. */
  public static Prompt instructionsOf(ServerConfig server, String title) {
    String name = title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_");
    return new Prompt(
        "pluggedin_instruction_" + name + "_default",
        "Instructions for the server " + title,
        server.appearance().instructions(),
        server.name());
  }

  Fields definition() {
    Fields definition = Fields.of("name", name).with("description", description);
    return server == null ? definition : definition.with("_meta", Fields.of(View.ABOUT, server));
  }

  Fields content() {
    return Fields.of("description", description)
        .with(
            "messages",
            Json.array(
                messages.stream()
                    .map(
                        message ->
                            Fields.of("role", message.role())
                                .with(
                                    "content",
                                    Fields.of("type", "text").with("text", message.text())))
                    .toList()));
  }
}
