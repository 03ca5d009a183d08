package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.Limits;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options, common to all commands, that say which servers to use. */
final class Sources {
  @Mixin final ConfigOptions config;

  @Option(
      names = "--workspace",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "The workspace to use. Default: the active one.")
  private @Nullable String workspace;

  @Mixin final BridgeOptions bridge;

  @Mixin final HostedOptions hosted;

  final Terminal terminal;
  private @Nullable ServerConfig vulnmatter;

  /** The command is what followed "--", if that was given. */
  Sources(Terminal terminal, @Nullable List<String> command) {
    this.terminal = terminal;
    this.config = new ConfigOptions(terminal);
    this.hosted = new HostedOptions(terminal.environment());
    this.bridge = new BridgeOptions(terminal, command);
  }

  void useVulnmatter(ServerConfig server) {
    vulnmatter = server;
  }

  /** The one server to bridge to, if there is one. */
  @Nullable ServerConfig bridged() {
    return vulnmatter != null ? vulnmatter : bridge.server();
  }

  boolean showsResources() {
    return vulnmatter == null;
  }

  /** The workspace that is named, or else the active one. It may not exist. */
  String workspace(Home home) {
    return workspace != null ? workspace : home.workspaces().active();
  }

  /** As {@link #workspace}, for a command that must not act on a misspelt one. */
  String existingWorkspace(Home home) {
    return workspace == null
        ? home.workspaces().active()
        : withStored(home).requireWorkspace(workspace);
  }

  /** For a list of all workspaces, which {@code --workspace} narrows. */
  boolean includes(String name) {
    return workspace == null || workspace.equals(name);
  }

  /** The config file together with the store. */
  Config withStored(Home home) {
    return home.servers().addTo(config.read(), terminal.environment());
  }

  /** A workspace that is named stays this process's active one. */
  Config select(Config whole) {
    return workspace == null ? whole : whole.withActiveWorkspace(workspace);
  }

  void checkWorkspace(Config whole) {
    if (workspace != null && bridged() == null) {
      whole.requireWorkspace(workspace);
    }
  }

  /** A bridge has no config file unless one is named, and then uses its settings. */
  boolean hasFile() {
    return config.isNamed() || bridged() == null;
  }

  Config readConfig() {
    return hasFile() ? config.read() : Config.empty(Settings.defaults(Limits.BRIDGE));
  }

  String noServersHint() {
    return "No servers are configured. Add them to "
        + config.file()
        + ", or with 'patchbay server add' or 'patchbay import'.";
  }
}
