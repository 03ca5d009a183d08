package dev.patchbay.library;

import dev.patchbay.io.StreamPipes;
import dev.patchbay.protocol.RpcException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits only so long for work that has no limit of its own. */
final class TimeLimit {
  private TimeLimit() {}

  /** The work has a thread of its own, which is interrupted once nobody waits for it. */
  static <T> T run(String name, Duration limit, Callable<T> work)
      throws TimeoutException, ExecutionException {
    FutureTask<T> task = new FutureTask<>(work);
    StreamPipes.daemon(name, task).start();
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw RpcException.internal("The call was cancelled.");
    } finally {
      task.cancel(true);
    }
  }
}
