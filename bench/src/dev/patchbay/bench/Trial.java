package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Measures one contender on one route. */
record Trial(Contender contender, Route route, Mock server, Timing timing) {
  /** The same for every contender. */
  record Timing(Duration warmUp, Duration round, int rounds, int launches) {
    /** For a process that has had its full warm-up under another workload. */
    Duration rewarm() {
      return warmUp.dividedBy(4);
    }
  }

  /** A process of the contender with a client connected, which is put under load round by round. */
  final class Running implements Closeable {
    private final Gateway gateway;
    private final Client client;
    private final List<Map<Metric, Double>> samples = new ArrayList<>();
    private long calls;

    Running(int connections) throws IOException {
      gateway = prepare().run();
      try {
        gateway.requireConfined();
        System.err.println("  " + contender + " has pid " + gateway.process().pid());
        client = gateway.explainingFailure(() -> connect(gateway, connections));
      } catch (IOException | RuntimeException e) {
        gateway.close();
        throw e;
      }
    }

    Round load(Workload workload, Duration length) throws IOException {
      Round round = gateway.explainingFailure(() -> run(client, workload, length));
      calls += workload.kind == Call.Kind.LIST ? 0 : round.answers();
      return round;
    }

    void measureRound(Workload workload) throws IOException {
      Meter meter = new Meter(gateway.process());
      Duration cpuBefore = meter.cpu();
      Round round = load(workload, timing.round());
      Duration cpu = meter.cpu().minus(cpuBefore);
      samples.add(
          Map.of(
              Metric.CALLS, round.callsPerSecond(),
              Metric.CPU, cpu.toNanos() / 1e3 / round.answers(),
              Metric.P50, round.latencyMicros(0.5),
              Metric.P99, round.latencyMicros(0.99)));
    }

    /** The medians of the rounds since the last result. */
    Result takeResult(Workload workload) throws IOException {
      Map<Metric, Double> figures = Result.medians(samples);
      samples.clear();
      figures.put(Metric.RSS, new Meter(gateway.process()).peakRssMegabytes());
      return new Result(workload, route, contender, figures);
    }

    /** Call once it has stopped. */
    void requireRecorded() throws IOException {
      if (contender == Contender.PATCHBAY) {
        Patchbay.requireRecorded(gateway.folder(), calls);
        System.err.println("  " + contender + " recorded all " + calls + " calls");
      }
    }

    @Override
    public void close() throws IOException {
      try (gateway) {
        client.close();
      }
    }
  }

  /** From the start of a fresh process to its first checked list. */
  Duration launchOnce() throws IOException {
    Gateway.Work<Gateway> start = prepare();
    long spawnedAt = System.nanoTime();
    try (Gateway gateway = start.run()) {
      return gateway.explainingFailure(
          () -> {
            try (Client client = connect(gateway, 1)) {
              run(client, Workload.LAUNCH, Duration.ZERO);
              Duration taken = Duration.ofNanos(System.nanoTime() - spawnedAt);
              gateway.requireConfined();
              return taken;
            }
          });
    }
  }

  /** Writes the contender's files, and returns what starts it. */
  private Gateway.Work<Gateway> prepare() throws IOException {
    Path folder = Scratch.folder();
    int port = Loopback.freePort();
    ProcessBuilder command = contender.command(folder, route.client(), port, server);
    return () -> Gateway.start(contender, command, folder, route.client().transport, port);
  }

  private Client connect(Gateway gateway, int connections) throws IOException {
    return gateway.connect(route.client().era, connections, contender.sharesSession());
  }

  private Round run(Client client, Workload workload, Duration length) throws IOException {
    Round round = Round.of(length, workload.kind, contender.prefix(server));
    client.run(round, workload.inFlight);
    return round;
  }
}
