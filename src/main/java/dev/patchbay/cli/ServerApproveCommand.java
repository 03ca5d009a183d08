package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.servers.ToolChange;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "approve",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Show a pinned server's new and changed tools, and let clients have them.")
final class ServerApproveCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "NAME", description = "A server with \"pin\": true.")
  private String name = "";

  @Parameters(
      index = "1..*",
      paramLabel = "TOOL",
      description = "Only these, by the server's own names.")
  private List<String> tools = new ArrayList<>();

  @Option(names = "--dry-run", description = "Only show the changes.")
  private boolean dryRun;

  private final Sources sources;

  ServerApproveCommand(Sources sources) {
    this.sources = sources;
  }

  @Override
  public Integer call() {
    try (Engine engine = Engine.start(sources, "warn")) {
      String workspace = engine.config().activeWorkspace();
      ServerConfig server =
          engine.servers().stream()
              .filter(each -> each.name().equals(name))
              .findFirst()
              .orElseThrow(
                  () ->
                      new ConfigException(
                          "There is no server '"
                              + name
                              + "'. See 'patchbay server list', and give the gateway's --config here too."));
      List<ToolChange> changes = chosen(engine.catalogs().withheld(workspace, server));
      changes.stream()
          .flatMap(change -> change.diff().lines())
          .map(Terminal::printable)
          .forEach(sources.terminal.writer()::println);
      if (changes.isEmpty()) {
        System.err.println("No tool of '" + name + "' waits for approval.");
      } else if (!dryRun) {
        engine.catalogs().approve(workspace, server, changes);
        System.err.println(
            "Approved "
                + Terminal.printable(
                    changes.stream().map(ToolChange::name).collect(Collectors.joining(", ")))
                + ".");
      }
      return Main.DONE;
    }
  }

  private List<ToolChange> chosen(List<ToolChange> withheld) {
    List<String> names = withheld.stream().map(ToolChange::name).toList();
    if (!names.containsAll(tools)) {
      throw new ConfigException(
          "Not all of "
              + tools
              + " wait for approval. Use some of "
              + Terminal.printable(names.toString())
              + ".");
    }
    return withheld.stream()
        .filter(change -> tools.isEmpty() || tools.contains(change.name()))
        .toList();
  }
}
