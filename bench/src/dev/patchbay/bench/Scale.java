package dev.patchbay.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** Shows the memory that idle streams and many servers take, each in a fresh Patchbay. */
final class Scale implements Mode {
  private static final int TOOLS_PER_SERVER = 100;

  private final int streamCount;
  private final int serverCount;
  private final Duration hold;
  private final Table table = Footprint.table("Scale");

  Scale(Options options) {
    streamCount = options.count("--streams", 10_000);
    serverCount = options.count("--servers", 100);
    hold = options.seconds("--seconds", 20);
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    Footprint idle = measure(1, Footprint::of);
    note(idle, "1 server, " + TOOLS_PER_SERVER + " tools, no clients");
    Footprint legacy = measure(1, gateway -> holdStreams(gateway, Era.LEGACY));
    note(legacy, thousands(streamCount) + " legacy sessions, each with a GET stream");
    Footprint modern = measure(1, gateway -> holdStreams(gateway, Era.MODERN));
    note(modern, thousands(streamCount) + " `subscriptions/listen` streams");
    Footprint many = measure(serverCount, Footprint::of);
    note(
        many,
        serverCount + " servers, " + thousands(serverCount * TOOLS_PER_SERVER) + " tools listed");

    Table each = new Table("What each one adds", List.of("one", "live heap", "RSS"));
    each.row(growth("legacy session with its stream", idle, legacy, streamCount));
    each.row(growth("modern stream", idle, modern, streamCount));
    each.row(growth("server with its tools", idle, many, Math.max(1, serverCount - 1)));
    System.out.println(table.toString() + each + machine);
  }

  private interface Scenario {
    Footprint run(Gateway gateway) throws IOException;
  }

  /** Starts Patchbay, waits until it lists the tools of all its servers, and runs the scenario. */
  private static Footprint measure(int serverCount, Scenario scenario) throws IOException {
    List<Mock> servers = servers(serverCount);
    try (Gateway gateway = Patchbay.serve(servers, "")) {
      return gateway.explainingFailure(
          () -> {
            Catalogue.await(gateway, servers);
            return scenario.run(gateway);
          });
    }
  }

  private Footprint holdStreams(Gateway gateway, Era era) throws IOException {
    try (IdleStreams streams = new IdleStreams()) {
      streams.open(gateway.port(), era, streamCount);
      streams.hold(hold);
      Footprint held = Footprint.of(gateway);
      Patchbay.configure(gateway.folder(), servers(2));
      streams.awaitListChanged();
      return held;
    }
  }

  private static List<Mock> servers(int count) throws IOException {
    List<Mock> servers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Side side = i % 2 == 0 ? Side.STDIO_LEGACY : Side.STDIO_MODERN;
      servers.add(Mock.open("server" + i, side, TOOLS_PER_SERVER));
    }
    return servers;
  }

  private void note(Footprint footprint, String moment) {
    List<String> row = footprint.row(moment);
    System.err.println(String.join(", ", row));
    table.row(row);
  }

  private static String thousands(int count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  private static List<String> growth(String what, Footprint from, Footprint to, int count) {
    return List.of(
        what,
        kilobytes((to.heapMegabytes() - from.heapMegabytes()) / count),
        kilobytes((to.rssMegabytes() - from.rssMegabytes()) / count));
  }

  private static String kilobytes(double megabytes) {
    return String.format(Locale.ROOT, "%.1f KB", megabytes * 1024);
  }
}
