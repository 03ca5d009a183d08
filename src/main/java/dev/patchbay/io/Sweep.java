package dev.patchbay.io;

import io.vertx.core.Vertx;
import java.util.function.BooleanSupplier;

/**
 * One timer for many deadlines, since a timer for each call would cost as much as the call. It runs
 * only while there is something to watch.
 */
public final class Sweep {
  private final Vertx vertx;
  private final long periodMillis;
  private final BooleanSupplier pass;
  private boolean armed;

  /** The pass says whether anything is left to watch. */
  public Sweep(Vertx vertx, long periodMillis, BooleanSupplier pass) {
    this.vertx = vertx;
    this.periodMillis = periodMillis;
    this.pass = pass;
  }

  /** Milliseconds on a clock that never goes back. */
  public static long now() {
    return System.nanoTime() / 1_000_000;
  }

  public void arm() {
    if (!armed) {
      armed = true;
      vertx.setTimer(periodMillis, timer -> run());
    }
  }

  private void run() {
    armed = false;
    if (pass.getAsBoolean()) {
      arm();
    }
  }
}
