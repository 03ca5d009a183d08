package dev.patchbay.activity;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The stretch of time that one stored tally covers, counted from 1970 in UTC. Each divides the
 * next, so any period is the sum of a few. Moments are in milliseconds.
 */
enum Grain {
  HOUR(Duration.ofHours(1)),
  SIX_HOURS(Duration.ofHours(6)),
  DAY(Duration.ofDays(1)),
  WEEK(Duration.ofDays(7));

  /** Those that a period is shown in. */
  static final List<Grain> SHOWN = List.of(HOUR, DAY);

  private final long millis;

  Grain(Duration length) {
    this.millis = length.toMillis();
  }

  long startOf(long moment) {
    return moment - moment % millis;
  }

  /** Those from a start of this grain up to, but not including, a moment. */
  List<Long> starts(long from, long until) {
    return LongStream.iterate(from, start -> start < until, start -> start + millis)
        .boxed()
        .toList();
  }

  /** The first moment, from this one on, at which one of some coarser grains can take over. */
  long handOver(long from, List<Grain> grains) {
    return grains.stream()
        .filter(other -> other.millis > millis)
        .mapToLong(coarser -> coarser.startOf(from + coarser.millis - 1))
        .min()
        .orElse(Long.MAX_VALUE);
  }
}
