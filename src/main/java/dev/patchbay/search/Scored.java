package dev.patchbay.search;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A passage's score of one kind. The best sorts first, and of equals the oldest. */
record Scored(long passage, double score) implements Comparable<Scored> {
  static Map<Long, Double> byPassage(List<Scored> scores) {
    return scores.stream().collect(Collectors.toMap(Scored::passage, Scored::score));
  }

  @Override
  public int compareTo(Scored other) {
    int order = Double.compare(other.score, score);
    return order != 0 ? order : Long.compare(passage, other.passage);
  }
}
