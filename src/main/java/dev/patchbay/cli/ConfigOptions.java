package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ConfigFile;
import dev.patchbay.config.Typos;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Finds and reads the config file. */
final class ConfigOptions {
  @Option(
      names = {"--config", "--config-path"},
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
          "'"
              + file
              + "' is neither a command nor a file."
              + Typos.hint(file.toString(), Commands.NAMES)
              + " See 'patchbay --help'.");
    }
    configFile = file;
  }

  /** Whether the operator has said which config to use. */
  boolean isNamed() {
    return configFile != null;
  }

  /** The file to read and watch. */
  Path file() {
    if (configFile != null) {
      return configFile;
    }
    return masterPath().isEmpty() ? terminal.home().resolve("config.json") : Path.of(masterPath());
  }

  Config read() {
    return isNamed() || !masterPath().isEmpty() || Files.exists(file())
        ? ConfigFile.read(file(), terminal.environment())
        : ConfigFile.absent(file(), terminal.environment());
  }

  private String masterPath() {
    return terminal.environment().getOrDefault("MASTER_CONFIG_PATH", "");
  }
}
