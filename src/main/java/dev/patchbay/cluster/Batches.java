package dev.patchbay.cluster;

import dev.patchbay.io.Background;
import dev.patchbay.io.Futures;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Takes items on the event loop, and works them off on another thread, many at a time. What fails
 * is tried again until it succeeds.
 */
final class Batches<T> {
  private static final int BATCH_SIZE = 1000;
  private static final int MAX_WAITING = 100_000;
  private static final long RETRY_MILLIS = 500;

  private record Waiting<T>(T item, Promise<Void> done) {}

  private final Context loop;
  private final Background thread;
  private final Consumer<List<T>> work;
  private final List<Waiting<T>> waiting = new ArrayList<>();
  private boolean working;
  private @Nullable Throwable trouble;

  Batches(Context loop, String threadName, Consumer<List<T>> work) {
    this.loop = loop;
    this.thread = new Background(threadName);
    this.work = work;
  }

  /** Fails as soon as it is clear that the item has to wait for a later try. */
  Future<Void> add(T item) {
    if (waiting.size() == MAX_WAITING) {
      return Future.failedFuture("Too much waits for the database.");
    }
    Promise<Void> done = Promise.promise();
    waiting.add(new Waiting<>(item, done));
    if (trouble != null) {
      done.fail(trouble);
    }
    if (!working) {
      next();
    }
    return done.future();
  }

  private void next() {
    working = !waiting.isEmpty();
    if (working) {
      List<T> items = waiting.stream().limit(BATCH_SIZE).map(Waiting::item).toList();
      Futures.offLoop(loop, thread::run, Executors.callable(() -> work.accept(items)))
          .onSuccess(worked -> succeeded(items.size()))
          .onFailure(this::failed);
    }
  }

  private void succeeded(int count) {
    List<Waiting<T>> batch = List.copyOf(waiting.subList(0, count));
    waiting.subList(0, count).clear();
    trouble = null;
    next();
    batch.forEach(one -> one.done.tryComplete());
  }

  private void failed(Throwable failure) {
    if (trouble == null) {
      LoggerFactory.getLogger(Batches.class)
          .warn("Sessions are only in memory for now. {}", failure.getMessage());
    }
    trouble = failure;
    loop.owner().setTimer(RETRY_MILLIS, timer -> next());
    List.copyOf(waiting).forEach(one -> one.done.tryFail(failure));
  }
}
