package dev.patchbay.search;

/** A passage's score of one kind. The best sorts first, and of equals the oldest. */
record Scored(long passage, double score) implements Comparable<Scored> {
  @Override
  public int compareTo(Scored other) {
    int order = Double.compare(other.score, score);
    return order != 0 ? order : Long.compare(passage, other.passage);
  }
}
