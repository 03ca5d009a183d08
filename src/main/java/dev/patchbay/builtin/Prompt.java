package dev.patchbay.builtin;

import dev.patchbay.config.Appearance.Instruction;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.Locale;

/** A prompt with no arguments, whose messages are fixed. */
public record Prompt(String name, String description, List<Instruction> messages) {
  /** The operator's instructions for a server, under the name that plugged.in gave them. */
  static Prompt instructionsOf(ServerConfig server) {
    String name = server.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_");
    return new Prompt(
        "pluggedin_instruction_" + name + "_default",
        "Instructions for the server " + server.name(),
        server.appearance().instructions());
  }

  Fields definition() {
    return Fields.of("name", name).with("description", description);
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
