package dev.patchbay.cli;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import io.vertx.core.Future;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Start each server, and say what is wrong. Exits with 1 if any fails.",
    footerHeading = "%nExamples:%n",
    footer = {"  patchbay doctor --config mcp.json", "  patchbay doctor -- node server.js"})
final class DoctorCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print the findings as a JSON array.")
  private boolean json;

  private final Sources sources;
  private final Terminal terminal;

  DoctorCommand(Sources sources, Terminal terminal) {
    this.sources = sources;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    sources.neverSignIn();
    try (Engine engine = Engine.start(sources, "error")) {
      Checkup checkup = new Checkup(engine, terminal.environment());
      List<Checkup.Report> reports =
          engine.await(
              () ->
                  Future.all(
                          engine.servers().stream()
                              .filter(ServerConfig::isEnabled)
                              .map(checkup::examine)
                              .toList())
                      .map(all -> all.list()));
      PrintWriter out = terminal.writer();
      if (json) {
        out.println(Json.array(reports.stream().map(DoctorCommand::toJson).toList()));
      } else {
        engine.config().warnings().forEach(warning -> out.println("warning: " + warning));
        reports.forEach(report -> print(report, out));
        if (reports.isEmpty()) {
          out.println(sources.noServersHint());
        }
      }
      return reports.stream().allMatch(Checkup.Report::works) ? Main.DONE : Main.FAILED;
    }
  }

  private static void print(Checkup.Report report, PrintWriter out) {
    String summary = report.summary().replace("\n", "\n        ");
    out.println((report.works() ? "ok    " : "FAIL  ") + report.server() + ": " + summary);
    report
        .warnings()
        .forEach(warning -> out.println("      warning: " + Terminal.printable(warning)));
  }

  private static Json toJson(Checkup.Report report) {
    return Fields.of("name", report.server())
        .with("status", report.works() ? "ok" : "failed")
        .with("summary", report.summary())
        .with("warnings", Json.arrayOfText(report.warnings()));
  }
}
