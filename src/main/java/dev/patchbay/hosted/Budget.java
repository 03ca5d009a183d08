package dev.patchbay.hosted;

import dev.patchbay.io.Sweep;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Keeps the requests of any one minute under the App's limit of 100, and serves the most needed
 * first.
 */
final class Budget {
  private static final long MINUTE_MILLIS = 60_000;

  /** How full the minute may be for a request to go. */
  enum Need {
    ACTIVITY(65),
    SERVERS(80),
    CALL(95);

    private final int limit;

    Need(int limit) {
      this.limit = limit;
    }
  }

  private final Queue<Long> sentAt = new ArrayDeque<>();

  synchronized boolean take(Need need) {
    long now = Sweep.now();
    sentAt.removeIf(time -> time <= now - MINUTE_MILLIS);
    return sentAt.size() < need.limit && sentAt.add(now);
  }

  synchronized long secondsUntilRoom() {
    return sentAt.isEmpty()
        ? 1
        : Math.max(0, sentAt.element() + MINUTE_MILLIS - Sweep.now()) / 1000 + 1;
  }
}
