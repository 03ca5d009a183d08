package dev.patchbay.testing;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits for conditions. The limit is generous: it is there to end a failing test, not to time. */
public final class Wait {
  static final Duration LIMIT = Duration.ofSeconds(45);

  private Wait() {}

  /** Repeats an assertion until it holds. */
  public static void eventually(ThrowingRunnable assertion) {
    polling().untilAsserted(assertion);
  }

  public static void until(String what, Callable<Boolean> condition) {
    polling().alias(what).until(condition);
  }

  public static <T> T forValue(String what, Callable<Optional<T>> lookup) {
    return polling().alias(what).until(lookup, Optional::isPresent).orElseThrow();
  }

  private static ConditionFactory polling() {
    return Awaitility.await()
        .atMost(LIMIT)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .pollInSameThread()
        .dontCatchUncaughtExceptions();
  }
}
