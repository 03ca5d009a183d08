package dev.patchbay.bench;

import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Times each feature on each way that carries it, at its usual size and at ten times that. */
final class Features implements Mode {
  /** A gateway follows 50 announced changes of a list at once, and after that one a second. */
  private static final int ANNOUNCED_CHANGES = 5;

  private static final String SCRIPT =
      "export default { tools: { repeat: { execute: ({ message }) => message } } };";
  private static final String SETTINGS =
      """
      "embeddings": {"url": "http://%s:%d/v1", "model": "silent"},
      "plugins": [
        {"module": "utils", "required": true, "tools": [{"name": "echo"}]},
        {"name": "script", "module": "./script.mjs", "type": "external", "required": true, "tools": [{"name": "repeat"}]}],
      """;
  private static final List<String> COLUMNS =
      List.of(
          "client",
          "server",
          "usual",
          "tenfold",
          "growth",
          "bare, usual",
          "bare, tenfold",
          "CPU, usual",
          "CPU, tenfold",
          "peak RSS");

  private final Set<Feature> features;
  private final Set<Way> ways;
  private final Duration warmUp;
  private final Duration eachSize;
  private final Map<Feature, Table> tables = new EnumMap<>(Feature.class);

  Features(Options options) {
    features = options.choices("--only", Feature.class);
    ways = options.choices("--way", Way.class);
    warmUp = options.seconds("--warmup", 1);
    eachSize = options.seconds("--seconds", 1).dividedBy(2);
    features.forEach(feature -> tables.put(feature, new Table(feature.title, COLUMNS)));
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    // Embedding would take a core in the background, so it is left waiting on a port that is
    // silent.
    try (ServerSocketChannel embedder = ServerSocketChannel.open().bind(Loopback.address(0))) {
      String settings = SETTINGS.formatted(Loopback.HOST, embedder.socket().getLocalPort());
      for (Way way : ways) {
        if (features.stream().anyMatch(way::carries)) {
          travel(way, settings);
        }
      }
    }
    tables.values().forEach(System.out::print);
    System.out.println(machine);
  }

  private void travel(Way way, String settings) throws IOException {
    try (Mock mock = Mock.ofPayloads(way.server, way.serverEra);
        Child twin =
            mock.isHttp()
                ? null
                : Child.start(new ProcessBuilder(mock.command()), Scratch.folder().resolve("log"));
        Link bare = way.bareLinkTo(mock, twin);
        Gateway gateway = start(way, mock, settings)) {
      System.err.println(Options.spelling(way) + ": Patchbay has pid " + gateway.process().pid());
      gateway.requireConfined();
      gateway.explainingFailure(
          () -> {
            try (Link link = way.linkTo(gateway)) {
              for (Feature feature : features.stream().filter(way::carries).toList()) {
                boolean isPaced =
                    feature.changesList() && !way.isBridge() && way.serverEra == Era.LEGACY;
                measure(
                    way,
                    new Stopwatch(
                        link,
                        feature,
                        way.isBridge() ? "" : Patchbay.prefix(mock),
                        isPaced ? ANNOUNCED_CHANGES : Integer.MAX_VALUE),
                    new Stopwatch(bare, feature, "", Integer.MAX_VALUE),
                    new Meter(gateway.process(), feature == Feature.JS_PLUGIN));
              }
            }
            return true;
          });
    }
  }

  private static Gateway start(Way way, Mock mock, String settings) throws IOException {
    Path home = Scratch.folder();
    int port = Loopback.freePort();
    Transport clients = way.client == Transport.STDIO ? Transport.STDIO : Transport.HTTP;
    ProcessBuilder command = Patchbay.command(home, clients, port, List.of());
    if (way == Way.BRIDGE_URL) {
      command.command().addAll(List.of("--url", mock.url()));
    } else if (way == Way.BRIDGE_COMMAND) {
      command.command().add("--");
      command.command().addAll(mock.command());
    } else {
      Files.writeString(home.resolve("script.mjs"), SCRIPT);
      Patchbay.configure(home, List.of(mock), settings);
    }
    return Gateway.start(Contender.PATCHBAY, command, home, clients, port);
  }

  private void measure(Way way, Stopwatch relayed, Stopwatch bare, Meter meter) throws IOException {
    Feature feature = relayed.feature();
    meter.resetPeakRss();
    relayed.warmUp(warmUp);
    List<Double> millis = new ArrayList<>();
    List<Double> cpuMillis = new ArrayList<>();
    for (Payloads size : List.of(Payloads.USUAL, Payloads.TENFOLD)) {
      Map<Path, Long> before = meter.nanosByThread();
      Stopwatch.Reading reading = relayed.time(size, eachSize);
      millis.add(reading.medianMillis());
      cpuMillis.add(meter.cpuMillisSince(before) / reading.uses());
    }
    List<String> row =
        new ArrayList<>(List.of(way.clientTitle(), feature.isRelayed() ? way.serverTitle() : ""));
    row.addAll(shown(millis));
    row.add(Verdicts.show("%.1fx", millis.get(1) / millis.get(0)));
    row.addAll(feature.isRelayed() ? shown(bareMillis(bare)) : List.of("", ""));
    row.addAll(shown(cpuMillis));
    row.add(Metric.RSS.format(meter.peakRssMegabytes()));
    System.err.println(
        "  " + Options.spelling(feature) + ": " + String.join(" | ", row.subList(2, row.size())));
    tables.get(feature).row(row);
  }

  /** The mock has less to compile than the gateway, and needs less time. */
  private List<Double> bareMillis(Stopwatch bare) throws IOException {
    bare.warmUp(warmUp.dividedBy(4));
    return List.of(
        bare.time(Payloads.USUAL, eachSize.dividedBy(4)).medianMillis(),
        bare.time(Payloads.TENFOLD, eachSize.dividedBy(4)).medianMillis());
  }

  private static List<String> shown(List<Double> millis) {
    return millis.stream()
        .map(value -> Verdicts.show(value < 10 ? "%.2f ms" : "%.1f ms", value))
        .toList();
  }
}
