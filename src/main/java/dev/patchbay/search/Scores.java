package dev.patchbay.search;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongPredicate;

/** One kind of score for very many passages, of which few are ever looked at. */
final class Scores {
  private long[] passages;
  private double[] values;
  private int size;

  Scores(int expected) {
    passages = new long[expected + 1];
    values = new double[expected + 1];
  }

  void add(long passage, double value) {
    if (size == passages.length) {
      passages = Arrays.copyOf(passages, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    passages[size] = passage;
    values[size++] = value;
  }

  List<Scored> best(int count, LongPredicate among) {
    PriorityQueue<Scored> kept = new PriorityQueue<>(Comparator.reverseOrder());
    double bar = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < size; i++) {
      if (values[i] >= bar && among.test(passages[i])) {
        kept.add(new Scored(passages[i], values[i]));
        if (kept.size() > count) {
          bar = kept.remove().score();
        }
      }
    }
    return kept.stream().sorted().toList();
  }
}
