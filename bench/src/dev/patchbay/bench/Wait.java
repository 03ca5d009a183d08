package dev.patchbay.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waiting, always with a limit. */
final class Wait {
  interface Condition {
    boolean holds() throws IOException;
  }

  private Wait() {}

  /** Returns whether the condition came to hold within the limit. */
  static boolean until(Duration limit, Duration interval, Condition condition) throws IOException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.holds()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      LockSupport.parkNanos(interval.toNanos());
    }
    return true;
  }
}
