package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Measures one contender on one route. */
record Trial(Contender contender, Route route, Mock server, Timing timing) {
  /** The same for every contender. */
  record Timing(Duration warmUp, Duration round, int rounds, int launches) {
    /** For a process that has had its full warm-up under another workload. */
    Duration rewarm() {
      return warmUp.dividedBy(4);
    }
  }

  /** Puts one process of the contender under each workload in turn. */
  void load(List<Workload> workloads, Consumer<Result> results) throws IOException {
    int connections = workloads.stream().mapToInt(workload -> workload.inFlight).max().orElse(1);
    try (Gateway gateway = prepare().run()) {
      gateway.requireConfined();
      System.err.println("  pid " + gateway.process().pid());
      gateway.explainingFailure(
          () -> {
            try (Client client = connect(gateway, connections)) {
              Duration warmUp = timing.warmUp();
              for (Workload workload : workloads) {
                run(client, workload, warmUp);
                results.accept(measure(client, workload, new Meter(gateway.process())));
                warmUp = timing.rewarm();
              }
            }
            return null;
          });
    }
  }

  /** Times fresh processes, after one that only fills the system's caches. */
  Result launch() throws IOException {
    launchOnce();
    List<Map<Metric, Double>> samples = new ArrayList<>();
    for (int i = 0; i < timing.launches(); i++) {
      samples.add(Map.of(Metric.LAUNCH, launchOnce().toNanos() / 1e6));
    }
    return new Result(Workload.LAUNCH, route, contender, Result.medians(samples));
  }

  private Duration launchOnce() throws IOException {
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
    return () -> Gateway.start(command, folder, route.client().transport, port);
  }

  private Client connect(Gateway gateway, int connections) throws IOException {
    return gateway.connect(route.client().era, connections, contender.sharesSession());
  }

  private Result measure(Client client, Workload workload, Meter meter) throws IOException {
    List<Map<Metric, Double>> samples = new ArrayList<>();
    for (int i = 0; i < timing.rounds(); i++) {
      Duration cpuBefore = meter.cpu();
      Round round = run(client, workload, timing.round());
      Duration cpu = meter.cpu().minus(cpuBefore);
      samples.add(
          Map.of(
              Metric.CALLS, round.callsPerSecond(),
              Metric.CPU, cpu.toNanos() / 1e3 / round.answers(),
              Metric.P50, round.latencyMicros(0.5),
              Metric.P99, round.latencyMicros(0.99)));
    }
    Map<Metric, Double> figures = Result.medians(samples);
    figures.put(Metric.RSS, meter.peakRssMegabytes());
    return new Result(workload, route, contender, figures);
  }

  private Round run(Client client, Workload workload, Duration length) throws IOException {
    Round round = Round.of(length, workload.kind, contender.prefix(server));
    client.run(round, workload.inFlight);
    return round;
  }
}
