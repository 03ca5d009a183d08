package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Times a launch on stdio to a full list: with slow servers that the store knows, and with none.
 */
record StoredLaunch(int serverCount, int launches) {
  private static final int START_SECONDS = 5;
  private static final int TOOLS_PER_SERVER = 25;
  private static final double TARGET = 1.5;

  Table measure() throws IOException {
    List<Mock> servers =
        IntStream.range(0, serverCount)
            .mapToObj(i -> Mock.slow("server" + i, TOOLS_PER_SERVER, START_SECONDS))
            .toList();
    Path full = catalogued(servers);
    Path empty = Scratch.folder();
    List<Double> withServers = new ArrayList<>();
    List<Double> withNone = new ArrayList<>();
    for (int i = 0; i <= launches; i++) {
      withNone.add(launchMillis(empty, List.of()));
      withServers.add(launchMillis(full, servers));
    }
    // The first launch of each only fills the system's caches.
    double slow = Result.median(withServers.subList(1, launches + 1));
    double none = Result.median(withNone.subList(1, launches + 1));
    Table table =
        new Table(
            "Launch to a full `tools/list` from the stored catalogue",
            List.of("servers", "tools", "time", "with no servers", "ratio", "target", "verdict"));
    table.row(
        List.of(
            serverCount + ", each " + START_SECONDS + " s to start",
            serverCount * TOOLS_PER_SERVER,
            Metric.LAUNCH.format(slow),
            Metric.LAUNCH.format(none),
            String.format(Locale.ROOT, "%.2fx", slow / none),
            "at most " + TARGET + "x",
            Report.verdict(slow / none <= TARGET)));
    return table;
  }

  private static Path catalogued(List<Mock> servers) throws IOException {
    System.err.println("cataloguing " + servers.size() + " servers");
    try (Gateway gateway = Patchbay.serve(servers, "")) {
      return gateway.explainingFailure(
          () -> {
            Catalogue.await(gateway, servers);
            return gateway.folder();
          });
    }
  }

  private static double launchMillis(Path home, List<Mock> servers) throws IOException {
    ProcessBuilder command = Patchbay.command(home, Transport.STDIO, 0, servers);
    long spawnedAt = System.nanoTime();
    try (Gateway gateway = Gateway.start(Contender.PATCHBAY, command, home, Transport.STDIO, 0)) {
      return gateway.explainingFailure(
          () -> {
            try (StdioClient client = new StdioClient(gateway.child().process(), Era.LEGACY)) {
              Json answer = client.ask(Catalogue.REQUEST.request(Era.LEGACY));
              double millis = (System.nanoTime() - spawnedAt) / 1e6;
              if (!Catalogue.isComplete(answer, servers)) {
                throw new Failure("the first list was not complete: " + answer.excerpt());
              }
              return millis;
            }
          });
    }
  }
}
