package dev.patchbay.bench;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A goal: Patchbay's figure as a multiple of the best that a rival reached in the same run. */
record Target(Workload workload, Metric metric, double ratio) {
  static final List<Target> ALL =
      List.of(
          new Target(Workload.SMALL_STDIO, Metric.CALLS, 5),
          new Target(Workload.SMALL_STDIO, Metric.CPU, 0.2),
          new Target(Workload.SMALL_HTTP, Metric.CALLS, 0.7),
          new Target(Workload.SINGLE, Metric.P50, 1),
          new Target(Workload.SINGLE, Metric.P99, 0.5),
          new Target(Workload.LARGE, Metric.CALLS, 3),
          new Target(Workload.LIST, Metric.CALLS, 4),
          new Target(Workload.LAUNCH, Metric.LAUNCH, 1));

  static final double RSS_RATIO = 0.5;
  static final double RSS_CEILING_MEGABYTES = 160;

  /** The result to hold {@code ours} against, if anyone else did the same job. */
  Optional<Result> rival(Result ours, List<Result> results) {
    Comparator<Result> ascending = Comparator.comparingDouble(result -> result.get(metric));
    return results.stream()
        .filter(other -> other.workload() == workload && competes(ours, other))
        .min(metric.moreIsBetter() ? ascending.reversed() : ascending);
  }

  private boolean competes(Result ours, Result other) {
    boolean sameRoute = other.route().equals(ours.route());
    return switch (workload) {
      case SMALL_HTTP -> sameRoute && other.contender() == Contender.NGINX;
      // The goal is for stdio. No peer goes from stdio to stdio, so only the server must match.
      case LAUNCH ->
          !ours.route().client().isHttp()
              && other.route().server() == ours.route().server()
              && other.contender().isPeer();
      case SMALL_STDIO, SINGLE, LIST, LARGE -> sameRoute && other.contender().isPeer();
    };
  }
}
