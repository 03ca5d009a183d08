package dev.patchbay.endpoint;

import dev.patchbay.io.StreamPipes;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads on which a {@link Site} answers, of which no client may take all. */
public final class Seats implements Executor {
  private static final int EACH = 64;

  private final Map<String, Integer> taken = new ConcurrentHashMap<>();
  private final Executor threads;

  public Seats(String site, int count) {
    threads =
        new ThreadPoolExecutor(
            0,
            count,
            30,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> StreamPipes.daemon(site, task),
            (task, full) -> {
              throw RpcException.limitReached(
                  503, 1, "The " + site + " is busy with " + count + " requests. Try again.");
            });
  }

  /** Throws an {@link RpcException} if no thread is free. */
  @Override
  public void execute(Runnable task) {
    threads.execute(task);
  }

  /** To be given back when the request has been answered. */
  public interface Seat extends AutoCloseable {
    @Override
    void close();
  }

  public Seat take(Identity client) {
    Seat seat =
        () -> taken.computeIfPresent(client.id(), (id, count) -> count > 1 ? count - 1 : null);
    if (taken.merge(client.id(), 1, Integer::sum) > EACH) {
      seat.close();
      throw RpcException.limitReached(
          429, 1, "You have " + EACH + " requests open. Wait for one to end.");
    }
    return seat;
  }
}
