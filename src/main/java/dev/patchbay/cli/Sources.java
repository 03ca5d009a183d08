package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.Limits;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Settings;
import dev.patchbay.config.Words;
import dev.patchbay.oauth.Authorizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
  final HeadStart headStart;
  private @Nullable ServerConfig vulnmatter;
  private boolean signsIn = true;

  /** The command is what followed "--", if that was given. */
  Sources(Terminal terminal, @Nullable List<String> command) {
    this.terminal = terminal;
    this.headStart = new HeadStart(terminal);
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

  boolean isVulnmatter() {
    return vulnmatter != null;
  }

  /** For a command that only looks, and must not open a browser. */
  void neverSignIn() {
    signsIn = false;
  }

  /** A bridge signs in by itself, since its one client can do nothing without. */
  Authorizer.Manner signInManner(Supplier<Config> current) {
    if (bridged() != null) {
      return new Authorizer.Manner(
          signsIn ? new Browser(terminal.environment()) : null,
          (scope, server) ->
              "--url URL" + (bridge.hasOauthOptions() ? " --oauth KEY=VALUE..." : ""),
          false);
    }
    return new Authorizer.Manner(
        null,
        (scope, server) -> {
          List<String> words = new ArrayList<>(List.of(server));
          if (scope.user() != null) {
            words.addAll(List.of("--user", scope.user()));
          }
          if (current.get().workspaces().size() > 1) {
            words.addAll(List.of("--workspace", scope.workspace()));
          }
          if (config.isNamed()) {
            words.addAll(List.of("--config", config.file().toAbsolutePath().toString()));
          }
          return words.stream().map(Words::quote).collect(Collectors.joining(" "));
        },
        true);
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
