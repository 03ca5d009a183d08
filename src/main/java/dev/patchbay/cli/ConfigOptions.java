package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ConfigFile;
import dev.patchbay.config.Limits;
import dev.patchbay.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Finds and reads the config file. */
final class ConfigOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The config file. Default: $PATCHBAY_HOME/config.json, if it exists.")
  private @Nullable Path configFile;

  private final Terminal terminal;

  ConfigOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  void use(Path file) {
    if (configFile != null) {
      throw new ConfigException("Two config files are named. Give CONFIG or --config, not both.");
    }
    if (!Files.exists(file) && !file.toString().matches(".*[./\\\\].*")) {
      throw new ConfigException(
          "'" + file + "' is neither a command nor a file. See 'patchbay --help'.");
    }
    configFile = file;
  }

  /** Whether the operator has said which config to use. */
  boolean isNamed() {
    return configFile != null;
  }

  /** The file to read and watch. */
  Path file() {
    return configFile != null ? configFile : terminal.home().resolve("config.json");
  }

  Config read() {
    return isNamed() || Files.exists(file())
        ? ConfigFile.read(file(), terminal.environment())
        : Config.empty(Settings.defaults(Limits.DEFAULT));
  }
}
