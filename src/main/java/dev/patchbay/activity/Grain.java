package dev.patchbay.activity;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * The stretch of time that one stored tally covers, counted from 1970 in UTC. Each divides the
 * next, so any period is the sum of a few. Moments are in milliseconds.
 */
enum Grain {
  HOUR(Duration.ofHours(1)),
  SIX_HOURS(Duration.ofHours(6)),
  DAY(Duration.ofDays(1)),
  WEEK(Duration.ofDays(7));

  private final long millis;

  Grain(Duration length) {
    this.millis = length.toMillis();
  }

  long startOf(long moment) {
    return moment - moment % millis;
  }

  /** The first moment, from this one on, at which a coarser grain can take over. */
  long handOver(long from) {
    return Stream.of(values())
        .filter(other -> other.millis > millis)
        .mapToLong(coarser -> coarser.startOf(from + coarser.millis - 1))
        .min()
        .orElse(Long.MAX_VALUE);
  }
}
