package dev.patchbay.io;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * A thread that does one feature's chores in order. It starts with the first one, and holds no exit
 * up for long.
 */
public final class Background implements AutoCloseable {
  private static final Duration LAST_WAIT = Duration.ofSeconds(15);

  private final ScheduledThreadPoolExecutor thread;
  private String lastProblem = "";

  public Background(String name) {
    this.thread =
        new ScheduledThreadPoolExecutor(
            1, task -> StreamPipes.daemon(name, task), new ThreadPoolExecutor.DiscardPolicy());
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  public void run(Runnable chore) {
    runIn(0, chore);
  }

  public void runIn(long millis, Runnable chore) {
    var unused = thread.schedule(() -> attempt(chore), millis, TimeUnit.MILLISECONDS);
  }

  /** First after one period. A failure is logged, and the next run still comes. */
  public void repeat(long periodMillis, Runnable chore) {
    var unused =
        thread.scheduleWithFixedDelay(
            () -> attempt(chore), periodMillis, periodMillis, TimeUnit.MILLISECONDS);
  }

  private void attempt(Runnable chore) {
    try {
      chore.run();
    } catch (RuntimeException e) {
      String problem = Objects.requireNonNullElse(e.getMessage(), e.toString());
      if (!problem.equals(lastProblem)) {
        LoggerFactory.getLogger(Background.class).error("{}", problem);
      }
      lastProblem = problem;
    }
  }

  /** Finishes the chores that are due, and drops those that are not. */
  @Override
  public void close() {
    closeWithin(LAST_WAIT);
  }

  /** Interrupts what is still running after that time. */
  public void closeWithin(Duration limit) {
    thread.shutdown();
    try {
      if (!thread.awaitTermination(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        thread.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
