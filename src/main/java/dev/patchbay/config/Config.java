package dev.patchbay.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Everything that Patchbay is set up with: what a config file says, and later the servers that
 * other sources add.
 *
 * @param workspaces each workspace's servers in their order, disabled ones too
 * @param activeWorkspace the one for clients that name none
 * @param files the config file and the env files that it reads, which may not exist
 * @param warnings what was passed over, each with its file and line
 */
public record Config(
    Map<String, List<ServerConfig>> workspaces,
    String activeWorkspace,
    List<PluginConfig> plugins,
    Settings settings,
    List<Path> files,
    List<String> warnings) {
  public static final String DEFAULT_WORKSPACE = "default";

  public static Config empty(Settings settings) {
    return new Config(
        Map.of(DEFAULT_WORKSPACE, List.of()),
        DEFAULT_WORKSPACE,
        List.of(),
        settings,
        List.of(),
        List.of());
  }

  public Limits limits() {
    return settings.limits();
  }

  /** The workspace's servers that are not disabled; none if there is no such workspace. */
  public List<ServerConfig> servers(String workspace) {
    return workspaces.getOrDefault(workspace, List.of()).stream()
        .filter(ServerConfig::isEnabled)
        .toList();
  }

  /** Gives the name back if there is such a workspace. */
  public String requireWorkspace(String name) {
    if (!workspaces.containsKey(name)) {
      throw new ConfigException(
          "There is no workspace '" + name + "'. Use one of " + workspaces.keySet() + ".");
    }
    return name;
  }

  public Config withActiveWorkspace(String name) {
    return new Config(workspaces, name, plugins, settings, files, warnings);
  }

  /**
   * Adds servers after those that are there, which keep their names. Makes the workspace if need
   * be.
   */
  public Config plus(String workspace, List<ServerConfig> more) {
    Map<String, ServerConfig> servers = new LinkedHashMap<>();
    workspaces
        .getOrDefault(workspace, List.of())
        .forEach(server -> servers.put(server.name(), server));
    List<String> allWarnings = new ArrayList<>(warnings);
    for (ServerConfig server : more) {
      ServerConfig earlier = servers.putIfAbsent(server.name(), server);
      if (earlier != null) {
        allWarnings.add(
            "Server '"
                + server.name()
                + "' of "
                + server.source().description
                + " is left out, as "
                + earlier.source().description
                + " has one of that name. Rename one of them.");
      }
    }
    Map<String, List<ServerConfig>> all = new LinkedHashMap<>(workspaces);
    all.put(workspace, List.copyOf(servers.values()));
    return new Config(all, activeWorkspace, plugins, settings, files, List.copyOf(allWarnings));
  }
}
