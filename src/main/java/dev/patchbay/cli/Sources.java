package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.Limits;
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
      description = "The config's workspace to use. Default: its top level.")
  private String workspace = Config.DEFAULT_WORKSPACE;

  @Mixin final BridgeOptions bridge;

  final Terminal terminal;

  /** The command is what followed "--", if that was given. */
  Sources(Terminal terminal, @Nullable List<String> command) {
    this.terminal = terminal;
    this.config = new ConfigOptions(terminal);
    this.bridge = new BridgeOptions(terminal, command);
  }

  String workspace() {
    return workspace;
  }

  /** A bridge has no config file unless one is named, and then uses its settings. */
  boolean hasFile() {
    return config.isNamed() || bridge.server() == null;
  }

  Config readConfig() {
    return hasFile() ? config.read() : Config.empty(Settings.defaults(Limits.BRIDGE));
  }
}
