package dev.patchbay.cli;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Recall;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "tools",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "List the tools, as a client would see them.",
    footerHeading = "%nExamples:%n",
    footer = {"  patchbay tools --config mcp.json", "  patchbay tools --json -- node server.js"})
final class ToolsCommand implements Callable<Integer> {
  private static final int SUMMARY_LENGTH = 100;

  @Option(names = "--json", description = "Print the whole definitions, as a JSON array.")
  private boolean json;

  private final Sources sources;
  private final Terminal terminal;

  ToolsCommand(Sources sources, Terminal terminal) {
    this.sources = sources;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (Engine engine = Engine.start(sources, "warn")) {
      List<Json> tools = engine.await(() -> list(engine.gateway(Recall.NEVER)));
      if (json) {
        terminal.writer().println(Json.array(tools));
      } else {
        printTable(tools);
      }
      if (engine.servers().isEmpty()) {
        System.err.println(sources.noServersHint());
      }
      return Main.DONE;
    }
  }

  private static Future<List<Json>> list(Gateway gateway) {
    return gateway
        .startRequired()
        .compose(started -> new CommandLineCaller(gateway).list(ListKind.TOOLS))
        .map(
            tools -> {
              if (gateway.reachedNone()) {
                throw RpcException.internal(
                    "No server could be reached. 'patchbay doctor' says why.");
              }
              return tools;
            });
  }

  private void printTable(List<Json> tools) {
    PrintWriter out = terminal.writer();
    int width = tools.stream().mapToInt(tool -> firstLine(tool, "name").length()).max().orElse(0);
    for (Json tool : tools) {
      String name = firstLine(tool, "name");
      String summary = Texts.shorten(firstLine(tool, "description"), SUMMARY_LENGTH);
      out.println((name + " ".repeat(width - name.length() + 2) + summary).strip());
    }
  }

  private static String firstLine(Json tool, String field) {
    String text = Objects.requireNonNullElse(tool.fields().text(field), "");
    return Terminal.printable(text.strip().lines().findFirst().orElse(""));
  }
}
