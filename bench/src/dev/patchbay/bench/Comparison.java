package dev.patchbay.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
            options.seconds("--warmup", 8),
            options.seconds("--seconds", 1),
            options.count("--rounds", 3),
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
    for (Contender contender : contenders) {
      if (chosen.isEmpty() || !contender.serves(route)) {
        continue;
      }
      System.err.println(contender + ": " + route);
      try (Mock server = Mock.open("mock", route.server(), Fixtures.TOOL_COUNT)) {
        measure(new Trial(contender, route, server, timing), chosen);
      } catch (Failure e) {
        // The other contenders' figures are still worth having.
        System.err.println("  failed");
        failures.add(contender + ", " + route + ": " + e.getMessage());
      }
    }
  }

  private void measure(Trial trial, List<Workload> chosen) throws IOException {
    List<Workload> loads = chosen.stream().filter(workload -> workload != Workload.LAUNCH).toList();
    if (!loads.isEmpty()) {
      trial.load(loads, this::note);
    }
    if (chosen.contains(Workload.LAUNCH)) {
      note(trial.launch());
    }
  }

  private void note(Result result) {
    System.err.println("  " + result);
    results.add(result);
  }
}
