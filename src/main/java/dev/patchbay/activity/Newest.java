package dev.patchbay.activity;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;

/** Keeps the latest few of all that it is offered. */
final class Newest<T> {
  private final int limit;
  private final ToLongFunction<T> time;
  private final PriorityQueue<T> kept;
  private long floor;

  Newest(int limit, long since, ToLongFunction<T> time) {
    this.limit = limit;
    this.floor = since;
    this.time = time;
    this.kept = new PriorityQueue<>(Comparator.comparingLong(time));
  }

  /** Nothing from before this time would be kept. */
  long floor() {
    return floor;
  }

  void offer(T value) {
    if (time.applyAsLong(value) < floor) {
      return;
    }
    kept.add(value);
    if (kept.size() > limit) {
      kept.remove();
    }
    if (kept.size() == limit) {
      floor = time.applyAsLong(kept.element()) + 1;
    }
  }

  List<T> latestFirst() {
    return kept.stream().sorted(Comparator.comparingLong(time).reversed()).toList();
  }
}
