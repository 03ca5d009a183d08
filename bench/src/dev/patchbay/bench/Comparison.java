package dev.patchbay.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The default mode: every contender in turn, on every route that it serves. */
final class Comparison implements Mode {
  private final Set<Contender> contenders;
  private final Set<Workload> workloads;
  private final Set<Side> clients;
  private final Set<Side> servers;
  private final boolean everyRoute;
  private final Trial.Timing timing;
  private final List<Result> results = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  Comparison(Options options) {
    everyRoute = options.has("--client") && options.has("--server");
    contenders = options.choices("--only", Contender.class);
    workloads = options.choices("--workload", Workload.class);
    clients = options.choices("--client", Side.class);
    servers = options.choices("--server", Side.class);
    timing =
        new Trial.Timing(
            options.seconds("--warmup", 12),
            options.seconds("--seconds", 1),
            options.count("--rounds", 5),
            options.count("--launches", 5));
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(contenders);
    for (Side server : servers) {
      for (Side client : clients) {
        compareOn(new Route(client, server));
      }
    }
    if (results.isEmpty() && failures.isEmpty()) {
      throw new Options.UsageError("these options select nothing to measure");
    }
    System.out.println(new Report(results, timing).markdown() + machine);
    if (!failures.isEmpty()) {
      throw new Failure(String.join("\n", failures));
    }
  }

  private void compareOn(Route route) throws IOException {
    List<Workload> chosen =
        workloads.stream()
            .filter(workload -> workload.appliesTo(route))
            .filter(workload -> everyRoute || workload.runsByDefaultOn(route))
            .toList();
    if (chosen.isEmpty() || contenders.stream().noneMatch(contender -> contender.serves(route))) {
      return;
    }
    System.err.println(route);
    try (Mock server = Mock.open("mock", route.server(), Fixtures.TOOL_COUNT)) {
      List<Trial> trials =
          contenders.stream()
              .filter(contender -> contender.serves(route))
              .map(contender -> new Trial(contender, route, server, timing))
              .toList();
      load(trials, chosen.stream().filter(workload -> workload != Workload.LAUNCH).toList());
      if (chosen.contains(Workload.LAUNCH)) {
        launch(trials);
      }
    } catch (Failure e) {
      // The other routes' figures are still worth having.
      System.err.println("  failed");
      failures.add(route + ": " + e.getMessage());
    }
  }

  /**
   * Contenders take turns round by round, so that a machine whose speed drifts treats all alike.
   */
  private void load(List<Trial> trials, List<Workload> loads) throws IOException {
    if (loads.isEmpty()) {
      return;
    }
    int connections = loads.stream().mapToInt(workload -> workload.inFlight).max().orElseThrow();
    List<Trial.Running> running = new ArrayList<>();
    try {
      for (Trial trial : trials) {
        running.add(trial.new Running(connections));
      }
      for (Workload workload : loads) {
        for (Trial.Running each : running) {
          each.load(workload, workload == loads.get(0) ? timing.warmUp() : timing.rewarm());
        }
        for (int round = 0; round < timing.rounds(); round++) {
          for (Trial.Running each : running) {
            each.measureRound(workload);
          }
        }
        for (Trial.Running each : running) {
          note(each.takeResult(workload));
        }
      }
    } finally {
      for (Trial.Running each : running) {
        each.close();
      }
    }
    for (Trial.Running each : running) {
      each.requireRecorded();
    }
  }

  /** The first launch of each only fills the system's caches. */
  private void launch(List<Trial> trials) throws IOException {
    Map<Trial, List<Map<Metric, Double>>> samples = new LinkedHashMap<>();
    for (int i = 0; i <= timing.launches(); i++) {
      for (Trial trial : trials) {
        double millis = trial.launchOnce().toNanos() / 1e6;
        samples.computeIfAbsent(trial, key -> new ArrayList<>()).add(Map.of(Metric.LAUNCH, millis));
      }
    }
    samples.forEach(
        (trial, all) ->
            note(
                new Result(
                    Workload.LAUNCH,
                    trial.route(),
                    trial.contender(),
                    Result.medians(all.subList(1, all.size())))));
  }

  private void note(Result result) {
    System.err.println("  " + result.contender() + ", " + result);
    results.add(result);
  }
}
