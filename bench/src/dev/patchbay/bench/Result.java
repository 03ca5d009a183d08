package dev.patchbay.bench;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The figures of one contender under one workload on one route. */
record Result(Workload workload, Route route, Contender contender, Map<Metric, Double> figures) {
  /** The median of each metric over some samples. */
  static Map<Metric, Double> medians(List<Map<Metric, Double>> samples) {
    Map<Metric, Double> medians = new EnumMap<>(Metric.class);
    for (Metric metric : samples.get(0).keySet()) {
      medians.put(metric, median(samples.stream().map(sample -> sample.get(metric)).toList()));
    }
    return medians;
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  double get(Metric metric) {
    return figures.get(metric);
  }

  @Override
  public String toString() {
    return figures.keySet().stream()
        .map(metric -> metric.title + " " + metric.format(get(metric)))
        .collect(Collectors.joining(", ", Options.spelling(workload) + ": ", ""));
  }
}
