package dev.patchbay.e2e.plugins;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Message;
import java.util.List;

/** Short ways to write a config with plugins, and to read a tool's answer. */
final class Entries {
  private Entries() {}

  static String config(JsonNode... plugins) {
    return object("plugins", List.of(plugins)).toPrettyString();
  }

  /** A plugin that is named after its module. */
  static ObjectNode plugin(String module, JsonNode... tools) {
    return object(
        "name",
        module,
        "type",
        "builtin",
        "module",
        module,
        "enabled",
        true,
        "tools",
        List.of(tools));
  }

  /** Options are keys and values in turn. */
  static ObjectNode tool(String name, Object... options) {
    return object("name", name, "enabled", true).setAll(object(options));
  }

  static String success(Message reply) {
    assertThat(reply.result().path("isError").asBoolean()).as("isError of %s", reply).isFalse();
    return reply.toolText();
  }

  static String failure(Message reply) {
    assertThat(reply.result().path("isError").asBoolean()).as("isError of %s", reply).isTrue();
    return reply.toolText();
  }
}
