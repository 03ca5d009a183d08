package dev.patchbay.cli;

import dev.patchbay.admin.Rows;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "List the servers, without starting any or showing a secret.")
final class ServerListCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print a JSON array.")
  private boolean json;

  private final Sources sources;

  ServerListCommand(Sources sources) {
    this.sources = sources;
  }

  @Override
  public Integer call() {
    try (Engine engine = Engine.start(sources, "warn")) {
      List<Fields> rows = engine.servers().stream().map(Rows::of).toList();
      new Table("name", "status", "source", "transport", "target", "problem")
          .print(rows, json, sources.noServersHint(), sources.terminal);
      return Main.DONE;
    }
  }
}
