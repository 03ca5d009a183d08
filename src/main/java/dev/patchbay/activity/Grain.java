package dev.patchbay.activity;

import java.time.Duration;

/** The stretch of time that one stored tally covers. Days are those of UTC. */
enum Grain {
  HOUR(Duration.ofHours(1)),
  DAY(Duration.ofDays(1));

  private final long millis;

  Grain(Duration length) {
    this.millis = length.toMillis();
  }

  /** The start of the one that holds this moment, both in milliseconds since 1970. */
  long startOf(long moment) {
    return moment - moment % millis;
  }
}
