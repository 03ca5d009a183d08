package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times every page of the console in a large home. It finds the pages by following their links. */
final class ConsolePages implements Mode {
  private static final double TARGET_MILLIS = 100;
  private static final int SERVERS = 100;
  private static final int TOOLS_EACH = 100;
  private static final int WARM_UP = 5;
  private static final Pattern LINK =
      Pattern.compile("(?:<a (?![^>]* download)[^>]*href| hx-get)=\"(/[^\"#]*)");
  private static final List<String> WORDS =
      List.of(
          "release rollback invoice customer latency deploy review budget outage roadmap"
              .split(" ", -1));

  /** What forms lead to. The first finds the one document that has versions to compare. */
  private static final List<String> SEARCHES =
      List.of(
          "/library?tags=revised",
          "/tools?q=invoice+owner",
          "/library?q=how+to+roll+back+a+release",
          "/library?sort=title",
          "/library?source=upload&dateFrom=2020-01-01",
          "/activity?user=user7&outcome=tool_error");

  private static final List<String> OWN_FIGURES =
      List.of("/", "/overview/tools?period=30d", "/activity");

  private final int calls;
  private final int documents;
  private final int rounds;
  private final Table table;

  ConsolePages(Options options) {
    calls = options.count("--calls", 1_000_000);
    documents = options.count("--documents", 10_000);
    rounds = options.count("--rounds", 11);
    table =
        new Table(
            Verdicts.show(
                "The console with %d servers, %,d tools, %,d documents and %,d calls",
                SERVERS, SERVERS * TOOLS_EACH, documents, calls),
            List.of(
                "page",
                "size",
                "first load",
                "median",
                "slowest",
                "CPU a load",
                "median within 100 ms"));
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    System.err.println("recording " + calls + " calls");
    Path home = ActivityQueries.seeded(calls, 1, SERVERS, TOOLS_EACH);
    addDocuments(home);
    String userKey = Homes.newKey(home, "user7");
    try (Mock mock = Mock.open("server0", Side.HTTP_MODERN, TOOLS_EACH);
        Gateway gateway = serve(home, mock)) {
      gateway.explainingFailure(
          () -> {
            Browser operator = Browser.asOperator(gateway);
            operator.awaitText("/tools", Verdicts.show("of %,d<", SERVERS * TOOLS_EACH));
            crawl(operator);
            Browser user = Browser.withKey(gateway, userKey);
            for (String address : OWN_FIGURES) {
              time(user, address, ", not as an admin");
            }
            return true;
          });
    }
    System.out.println(table + machine);
  }

  private void addDocuments(Path home) throws IOException {
    System.err.println("adding " + documents + " documents");
    Random random = new Random(1);
    Path files = Scratch.folder();
    for (int i = 0; i < documents; i++) {
      String text =
          random.ints(150, 0, WORDS.size()).mapToObj(WORDS::get).collect(Collectors.joining(" "));
      Files.writeString(files.resolve(i + ".md"), "# Note " + i + "\n\n" + text);
    }
    DocumentQuality.secondsToAdd(home, "--no-wait", "--tag", "notes", files.toString());
    Files.writeString(files.resolve(documents - 1 + ".md"), "A second version, to compare.");
    DocumentQuality.secondsToAdd(
        home, "--no-wait", "--tag", "revised", files.resolve(documents - 1 + ".md").toString());
    Backstage.run("seed", home);
  }

  /** One mock stands for all the servers, and for the registry, so no page leaves loopback. */
  private static Gateway serve(Path home, Mock mock) throws IOException {
    int port = Loopback.freePort();
    ProcessBuilder command = Patchbay.command(home, Transport.HTTP, port, List.of());
    String servers =
        IntStream.range(0, SERVERS)
            .mapToObj(i -> "\"server%d\": {\"url\": \"%s\"}".formatted(i, mock.url()))
            .collect(Collectors.joining(","));
    Files.writeString(
        home.resolve("bench.json"),
        "{\"builtinTools\": false, \"registry\": \"%s\", \"mcpServers\": {%s}}"
            .formatted(mock.url(), servers));
    return Gateway.start(Contender.PATCHBAY, command, home, Transport.HTTP, port);
  }

  private void crawl(Browser browser) throws IOException {
    Deque<String> waiting = new ArrayDeque<>(List.of("/"));
    waiting.addAll(SEARCHES);
    Set<String> seen = new HashSet<>();
    while (!waiting.isEmpty()) {
      String address = waiting.remove();
      if (seen.add(shapeOf(address))) {
        LINK.matcher(time(browser, address, ""))
            .results()
            .forEach(link -> waiting.add(link.group(1).replace("&amp;", "&")));
      }
    }
  }

  /** Pages that differ only in which server, tool or document they show are timed once. */
  private static String shapeOf(String address) {
    return address
        .replaceAll("\\b(id|name|item|page|version|to)=[^&]*", "$1=*")
        .replaceAll("server\\d+", "*");
  }

  private String time(Browser browser, String address, String note) throws IOException {
    List<Double> millis = new ArrayList<>();
    String page = "";
    Meter meter = new Meter(browser.gateway().process());
    Duration cpuBefore = Duration.ZERO;
    for (int load = 0; load < WARM_UP + rounds; load++) {
      cpuBefore = load == WARM_UP ? meter.cpu() : cpuBefore;
      long start = System.nanoTime();
      page = browser.get(address);
      millis.add((System.nanoTime() - start) / 1e6);
    }
    List<Double> measured = millis.subList(WARM_UP, millis.size());
    List<String> row =
        List.of(
            "`" + shapeOf(address) + "`" + note,
            page.length() / 1024 + " KB",
            Metric.LAUNCH.format(millis.get(0)),
            Metric.LAUNCH.format(Result.median(measured)),
            Metric.LAUNCH.format(Collections.max(measured)),
            Metric.LAUNCH.format(meter.cpu().minus(cpuBefore).toNanos() / 1e6 / rounds),
            Report.verdict(Result.median(measured) <= TARGET_MILLIS));
    System.err.println("  " + String.join(", ", row));
    table.row(row);
    return page;
  }
}
