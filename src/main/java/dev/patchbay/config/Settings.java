package dev.patchbay.config;

import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The top level of a config file, apart from its servers and plugins.
 *
 * @param builtinTools patterns for the {@code pluggedin_*} tools to offer
 * @param serverInfo the {@code name} and {@code version} to give clients in place of Patchbay's own
 * @param registry the MCP registry to use in place of the official one
 */
public record Settings(
    Limits limits,
    int maxNameLength,
    List<String> builtinTools,
    Map<String, String> serverInfo,
    Hosting hosting,
    Egress egress,
    ActivitySettings activity,
    EmailSettings email,
    SearchSettings search,
    @Nullable URI registry) {
  /** Clients add a prefix of their own to a tool's name, and stop at 60 or 64 characters. */
  private static final int DEFAULT_NAME_LENGTH = 48;

  private static final List<String> ALL_TOOLS = List.of("*");

  public static Settings defaults(Limits limits) {
    return new Settings(
        limits,
        DEFAULT_NAME_LENGTH,
        ALL_TOOLS,
        Map.of(),
        Hosting.DEFAULT,
        Egress.DEFAULT,
        ActivitySettings.DEFAULT,
        EmailSettings.NONE,
        SearchSettings.DEFAULT,
        null);
  }

  /** The file of a tool that had no built-in tools gets none unless it asks for them. */
  static Settings read(
      Section root, Path folder, Map<String, String> environment, boolean usesBuiltins) {
    return new Settings(
        Limits.read(root.section("limits", "\"limits\"")),
        root.integer("maxNameLength", 16, 128, DEFAULT_NAME_LENGTH),
        builtinTools(root, usesBuiltins),
        serverInfo(root),
        Hosting.read(root, folder, environment),
        Egress.read(root, folder),
        ActivitySettings.read(root),
        EmailSettings.read(root, folder, environment),
        SearchSettings.read(root, folder, environment),
        Hosting.url(root, "registry"));
  }

  private static List<String> builtinTools(Section root, boolean otherwise) {
    Node value = root.get("builtinTools");
    if (value != null && value.type().isStructStart()) {
      return root.texts("builtinTools");
    }
    return root.flag("builtinTools", otherwise) ? ALL_TOOLS : List.of();
  }

  private static Map<String, String> serverInfo(Section root) {
    Section server = root.section("server", "\"server\"");
    Map<String, String> info = new LinkedHashMap<>();
    for (String key : List.of("name", "version")) {
      Node value = server.get(key);
      if (value != null && value.type().isScalarValue()) {
        info.put(key, value.text());
      }
    }
    return info;
  }
}
