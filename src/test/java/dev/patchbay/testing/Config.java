package dev.patchbay.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A config file under construction. Its string form is the file's text. Built-in tools are off
 * unless they are set.
 */
public final class Config {
  private final ObjectNode root = Json.object("mcpServers", Json.object(), "builtinTools", false);

  /** A config with these servers, each under its own name. */
  public static Config of(Mock... servers) {
    Config config = new Config();
    for (Mock server : servers) {
      config.server(server);
    }
    return config;
  }

  /** The entry of a stdio server. */
  public static ObjectNode command(List<String> line) {
    return Json.object("command", line.get(0), "args", line.subList(1, line.size()));
  }

  /** Adds a mock, with more settings for its entry as keys and values in turn. */
  public Config server(Mock mock, Object... settings) {
    return server(mock.name(), mock.entry().setAll(Json.object(settings)));
  }

  public Config server(String name, JsonNode entry) {
    root.withObjectProperty("mcpServers").set(name, entry);
    return this;
  }

  /** Sets a top-level key. */
  public Config set(String key, Object value) {
    root.set(key, Json.tree(value));
    return this;
  }

  public Config limit(String key, Number value) {
    root.withObjectProperty("limits").set(key, Json.tree(value));
    return this;
  }

  @Override
  public String toString() {
    return root.toPrettyString();
  }
}
