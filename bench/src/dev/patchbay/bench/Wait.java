package dev.patchbay.bench;

import java.io.IOException;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Waiting, always with a limit. */
final class Wait {
  interface Condition {
    boolean holds() throws IOException;
  }

  private Wait() {}

  /** Tries a step whenever the socket is ready for it, until it is done. */
  static void on(SocketChannel channel, int operation, Condition step) throws IOException {
    try (Selector selector = Selector.open()) {
      channel.register(selector, operation);
      while (!step.holds()) {
        if (selector.select(key -> {}, Round.PATIENCE.toMillis()) == 0) {
          throw new Failure("a connection stood still for " + Round.PATIENCE.toSeconds() + " s");
        }
      }
    }
  }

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
