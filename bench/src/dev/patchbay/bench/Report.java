package dev.patchbay.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the results of a comparison as Markdown: the figures, then the targets. */
record Report(List<Result> results, Trial.Timing timing) {
  private static final List<Metric> LOAD_METRICS =
      List.of(Metric.CALLS, Metric.CPU, Metric.P50, Metric.P99, Metric.RSS);
  private static final Comparator<Result> BY_RSS =
      Comparator.comparingDouble(result -> result.get(Metric.RSS));

  String markdown() {
    StringBuilder text = new StringBuilder();
    for (Workload workload : Workload.values()) {
      text.append(figures(workload));
    }
    return text.append(targets()).append(method()).toString();
  }

  private Table figures(Workload workload) {
    List<Metric> metrics = workload == Workload.LAUNCH ? List.of(Metric.LAUNCH) : LOAD_METRICS;
    List<String> columns = new ArrayList<>(List.of("client", "server", "gateway"));
    metrics.forEach(metric -> columns.add(metric.title));
    Table table = new Table(workload.title, columns);
    for (Result result : results) {
      if (result.workload() == workload) {
        Route route = result.route();
        List<Object> row =
            new ArrayList<>(List.of(route.client(), route.server(), result.contender()));
        metrics.forEach(metric -> row.add(metric.format(result.get(metric))));
        table.row(row);
      }
    }
    return table;
  }

  private Table targets() {
    Table table =
        new Table(
            "Targets",
            List.of(
                "workload",
                "client",
                "server",
                "measure",
                "Patchbay",
                "against",
                "ratio",
                "target",
                "verdict"));
    for (Target target : Target.ALL) {
      for (Result ours : of(Contender.PATCHBAY).toList()) {
        if (ours.workload() == target.workload()) {
          target
              .rival(ours, results)
              .ifPresent(rival -> table.row(judge(ours, rival, target.metric(), target.ratio())));
        }
      }
    }
    highestRss(Contender.PATCHBAY).ifPresent(ours -> judgeMemory(ours, table));
    return table;
  }

  /** Patchbay's highest peak anywhere is held against that of the leaner peer. */
  private void judgeMemory(Result ours, Table table) {
    Stream.of(Contender.values())
        .filter(Contender::isPeer)
        .flatMap(peer -> highestRss(peer).stream())
        .min(BY_RSS)
        .ifPresent(rival -> table.row(judge(ours, rival, Metric.RSS, Target.RSS_RATIO)));
    double ceiling = Target.RSS_CEILING_MEGABYTES;
    String target = "under " + Metric.RSS.format(ceiling);
    table.row(row(ours, Metric.RSS, "", "", target, ours.get(Metric.RSS) < ceiling));
  }

  private static List<Object> judge(Result ours, Result rival, Metric metric, double target) {
    double ratio = ours.get(metric) / rival.get(metric);
    return row(
        ours,
        metric,
        rival.contender() + " " + metric.format(rival.get(metric)),
        String.format(Locale.ROOT, "%.2fx", ratio),
        (metric.moreIsBetter() ? "at least " : "at most ") + plain(target) + "x",
        metric.moreIsBetter() ? ratio >= target : ratio <= target);
  }

  private static List<Object> row(
      Result ours, Metric metric, String against, String ratio, String target, boolean met) {
    return List.of(
        metric == Metric.RSS ? "Highest under any load" : ours.workload().title,
        ours.route().client(),
        ours.route().server(),
        metric.title,
        metric.format(ours.get(metric)),
        against,
        ratio,
        target,
        verdict(met));
  }

  static String verdict(boolean met) {
    return met ? "met" : "**missed**";
  }

  private Optional<Result> highestRss(Contender contender) {
    return of(contender).filter(result -> result.workload() != Workload.LAUNCH).max(BY_RSS);
  }

  private Stream<Result> of(Contender contender) {
    return results.stream().filter(result -> result.contender() == contender);
  }

  private String method() {
    return """
    Each figure is the median of %d rounds of %s s, or of %d launches. A process warms up for \
    %s s before its first workload and for %s s before each further one. Its peak RSS is the \
    highest since it started.

    """
        .formatted(
            timing.rounds(),
            plain(timing.round().toMillis() / 1e3),
            timing.launches(),
            plain(timing.warmUp().toMillis() / 1e3),
            plain(timing.rewarm().toMillis() / 1e3));
  }

  private static String plain(double number) {
    return Double.toString(number).replaceFirst("\\.0$", "");
  }
}
