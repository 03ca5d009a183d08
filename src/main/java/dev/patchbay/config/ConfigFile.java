package dev.patchbay.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads a config file. */
public final class ConfigFile {
  private static final String SERVERS = "mcpServers";

  /** Keys that clients keep in an entry for their own use, and that need no warning. */
  private static final Set<String> CLIENTS_KEYS =
      Set.of("autoApprove", "alwaysAllow", "description", "trust", "gallery", "version", "env");

  private final Path file;
  private final Path folder;
  private final Map<String, String> environment;
  private final List<String> warnings = new ArrayList<>();

  private ConfigFile(Path file, Map<String, String> environment) {
    this.file = file;
    this.folder = Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
    this.environment = environment;
  }

  /**
   * Reads the file, with variables taken from {@code environment}.
   *
   * @throws ConfigException at the first mistake
   */
  public static Config read(Path file, Map<String, String> environment) {
    return new ConfigFile(file, environment).config(new Section(Node.read(file), "the config"));
  }

  private Config config(Section root) {
    Map<String, List<ServerConfig>> workspaces = new LinkedHashMap<>();
    workspaces.put(Config.DEFAULT_WORKSPACE, servers(root));
    Section named = root.section("workspaces", "\"workspaces\"");
    for (String name : named.keys()) {
      if (name.equals(Config.DEFAULT_WORKSPACE)) {
        throw named.error(
            name, "the top level is the workspace \"default\". Move its servers there.");
      }
      workspaces.put(name, servers(named.section(name, "workspace '" + name + "'")));
    }
    List<PluginConfig> plugins = PluginConfig.readAll(root, folder, environment, warnings);
    Settings settings =
        Settings.read(
            root,
            folder,
            environment,
            root.keys().contains(SERVERS) || !root.keys().contains("plugins"));
    if (!root.keys().contains(SERVERS) && !root.unreadKeys().isEmpty()) {
      String key = root.unreadKeys().get(0);
      warnings.add(root.remark(key, "\"" + key + "\" is ignored. Servers go in \"mcpServers\"."));
    }
    return new Config(
        workspaces,
        Config.DEFAULT_WORKSPACE,
        plugins,
        settings,
        List.of(file.toAbsolutePath()),
        List.copyOf(warnings));
  }

  private List<ServerConfig> servers(Section workspace) {
    Section entries = workspace.section(SERVERS, "\"" + SERVERS + "\"");
    List<ServerConfig> servers = new ArrayList<>();
    for (String name : entries.keys()) {
      Section entry = entries.section(name, "server '" + name + "'");
      if (entry.flag("disabled", false) || !entry.flag("enabled", true)) {
        continue;
      }
      servers.add(
          new ServerEntry(entry, folder, environment)
              .read(name, ServerConfig.Source.FILE, ServerConfig.Startup.EAGER));
      for (String key : entry.unreadKeys()) {
        if (!CLIENTS_KEYS.contains(key)) {
          warnings.add(entry.remark(key, "\"" + key + "\" has no meaning here, and is ignored."));
        }
      }
    }
    return servers;
  }
}
