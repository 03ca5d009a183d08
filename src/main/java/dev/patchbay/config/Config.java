package dev.patchbay.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a config file says.
 *
 * @param workspaces each workspace's enabled servers, in the file's order
 * @param warnings what was passed over, each with its file and line
 */
public record Config(
    Map<String, List<ServerConfig>> workspaces,
    Limits limits,
    int maxNameLength,
    List<String> allowedOrigins,
    @Nullable Path caFile,
    List<String> warnings) {

  public static final String DEFAULT_WORKSPACE = "default";

  /** Clients add a prefix of their own to a tool's name, and stop at 60 or 64 characters. */
  static final int DEFAULT_NAME_LENGTH = 48;

  public static Config empty(Limits limits) {
    return new Config(
        Map.of(DEFAULT_WORKSPACE, List.of()),
        limits,
        DEFAULT_NAME_LENGTH,
        List.of(),
        null,
        List.of());
  }

  public List<ServerConfig> servers(String workspace) {
    List<ServerConfig> servers = workspaces.get(workspace);
    if (servers == null) {
      throw new ConfigException(
          "There is no workspace '" + workspace + "'. Use one of " + workspaces.keySet() + ".");
    }
    return servers;
  }
}
