package dev.patchbay.config;

import dev.patchbay.config.ServerConfig.Startup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads a config file: Patchbay's own, an MCP client's, or that of a tool which it replaces. */
public final class ConfigFile {
  private final Path file;
  private final Path folder;
  private final Map<String, String> environment;

  /** The environment, and under it what the file and its {@code .env} supply. */
  private final Map<String, String> variables;

  private final List<Path> files = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> mistakes = new ArrayList<>();
  private int enabledServers;

  private ConfigFile(Path file, Map<String, String> environment) {
    this.file = file.toAbsolutePath().normalize();
    this.folder = Objects.requireNonNullElse(this.file.getParent(), file);
    this.environment = environment;
    this.variables = new HashMap<>(environment);
    files.add(file.toAbsolutePath());
  }

  /**
   * Reads the file, with variables taken from {@code environment}.
   *
   * @throws ConfigException at a mistake outside the servers' entries, or if each of those has one
   */
  public static Config read(Path file, Map<String, String> environment) {
    return new ConfigFile(file, environment).config(Node.read(file));
  }

  /** For a file that does not exist yet. The environment may still name servers. */
  public static Config absent(Path file, Map<String, String> environment) {
    return new ConfigFile(file, environment).config(Node.emptyObject(file.toString()));
  }

  /** What the variables in the file's entries stand for. */
  static Map<String, String> variables(Path file, Node root, Map<String, String> environment) {
    ConfigFile reader = new ConfigFile(file, environment);
    reader.addDotEnv();
    reader.addDefaults(root);
    return reader.variables;
  }

  private Config config(Node written) {
    addDotEnv();
    addDefaults(written);
    Node node = MasterFile.withOverrides(written.without("$schema"), variables);
    // These clients have "plugins" of their own.
    boolean foreignPlugins =
        ServerBlocks.isGoose(node)
            || file.endsWith("config.toml")
            || !node.at("mcp_servers").isAbsent();
    Section root = new Section(foreignPlugins ? node.without("plugins") : node, "the config");

    Map<String, List<ServerConfig>> workspaces = workspaces(root);
    List<PluginConfig> plugins = PluginConfig.readAll(root, folder, variables, warnings);
    boolean onlyPlugins = root.keys().contains("plugins") && !ServerBlocks.areIn(node);
    Settings settings =
        Settings.read(root, folder, environment, !onlyPlugins && !MasterFile.is(node));
    if (!mistakes.isEmpty() && mistakes.size() == enabledServers && plugins.isEmpty()) {
      throw new ConfigException(String.join("\n", mistakes));
    }
    warnOfStrayKeys(root, enabledServers > 0 || onlyPlugins || ServerBlocks.areIn(node));
    return new Config(
        workspaces,
        Config.DEFAULT_WORKSPACE,
        plugins,
        settings,
        files.stream().distinct().toList(),
        List.copyOf(warnings));
  }

  /** It may be another program's, so what is wrong with it is only a warning. */
  private void addDotEnv() {
    Path dotEnv = folder.resolve(".env");
    files.add(dotEnv);
    if (Files.isRegularFile(dotEnv)) {
      try {
        EnvFile read = EnvFile.parse(dotEnv.toString(), TextFile.read(dotEnv));
        read.values().forEach(variables::putIfAbsent);
        read.problems().stream().limit(1).forEach(warnings::add);
      } catch (ConfigException e) {
        warnings.add(e.getMessage());
      }
    }
  }

  /** The defaults of VS Code's inputs, and the key that Master is told to find elsewhere. */
  private void addDefaults(Node root) {
    String workspaceFolder = ServerBlocks.workspaceFolder(file).toString();
    for (Node inputs : List.of(root.at("inputs"), root.at("mcp").at("inputs"))) {
      for (Node input : inputs.elements()) {
        if (!input.at("default").isAbsent()) {
          variables.putIfAbsent(
              Variables.forInput(input.at("id").text()),
              input.at("default").text().replace("${workspaceFolder}", workspaceFolder));
        }
      }
    }
    String key = variables.get(root.at("security").at("config_key_env").text());
    if (key != null) {
      variables.put(MasterCipher.KEY, key);
    }
  }

  private Map<String, List<ServerConfig>> workspaces(Section root) {
    Map<String, List<ServerConfig>> workspaces = new LinkedHashMap<>();
    workspaces.put(Config.DEFAULT_WORKSPACE, servers(root));
    Section named = root.section("workspaces", "\"workspaces\"");
    for (String name : named.keys()) {
      if (name.equals(Config.DEFAULT_WORKSPACE)) {
        throw named.error(
            name, "the top level is the workspace \"default\". Move its servers there.");
      }
      Section workspace = named.section(name, "workspace '" + name + "'");
      workspaces.put(name, servers(workspace));
      warnOfStrayKeys(workspace, ServerBlocks.areIn(workspace.node()));
    }
    return workspaces;
  }

  private List<ServerConfig> servers(Section workspace) {
    List<ServerConfig> servers = new ArrayList<>();
    for (Entry entry : new ServerBlocks(workspace, file, variables, warnings).entries()) {
      ServerEntry reader = new ServerEntry(entry, new Variables(variables, entry.folder()));
      ServerConfig server = reader.read(ServerConfig.Source.FILE, Startup.EAGER);
      files.addAll(reader.files);
      if (server.startup() == Startup.DISABLED) {
        servers.add(server);
      } else if (SelfLaunch.is(server.target(), file, environment)) {
        warnings.add(entry.leftOut("it starts this same Patchbay. Only your client needs it."));
      } else {
        servers.add(server);
        enabledServers++;
        warnings.addAll(reader.warnings);
        if (reader.isMalformed() && server.target() instanceof Target.Unusable unusable) {
          mistakes.add(unusable.reason());
        }
      }
    }
    return servers;
  }

  /** A client's file is full of other settings, so only likely mistakes are named. */
  private void warnOfStrayKeys(Section section, boolean offersSomething) {
    Map<String, String> typos = section.typos();
    warnings.addAll(typos.values());
    if (!offersSomething && typos.isEmpty() && !section.unreadKeys().isEmpty()) {
      String key = section.unreadKeys().get(0);
      warnings.add(
          section.remark(key, "\"" + key + "\" is ignored. Servers go in \"mcpServers\"."));
    }
  }
}
