package dev.patchbay.cli;

import dev.patchbay.admin.Rows;
import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "List the servers, without starting any or showing a secret.")
final class ServerListCommand extends HomeCommand {
  @Option(names = "--json", description = "Print a JSON array.")
  private boolean json;

  ServerListCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) {
    new Table("name", "status", "source", "transport", "target", "problem")
        .print(
            servers(home).stream().map(Rows::of).toList(),
            json,
            sources.noServersHint(),
            sources.terminal);
  }

  /** Only servers from beyond the file and the store take an engine, which is slow to start. */
  private List<ServerConfig> servers(Home home) {
    Config file = sources.readConfig();
    if (sources.bridged() != null || sources.hosted.isInUse() || !file.plugins().isEmpty()) {
      try (Engine engine = Engine.start(sources, "warn")) {
        return engine.servers();
      }
    }
    Config config = sources.select(home.servers().addTo(file, sources.terminal.environment()));
    config.warnings().forEach(LoggerFactory.getLogger(ServerListCommand.class)::warn);
    sources.checkWorkspace(config);
    return config.workspaces().getOrDefault(config.activeWorkspace(), List.of());
  }
}
