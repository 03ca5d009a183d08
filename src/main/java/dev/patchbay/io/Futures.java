package dev.patchbay.io;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/** Ways to wait that Vert.x lacks. */
public final class Futures {
  private Futures() {}

  /** Succeeds when the future ends, however it ends, or when the time is up. */
  public static Future<Void> atMost(Vertx vertx, long millis, Future<?> future) {
    if (millis <= 0 || future.isComplete()) {
      return Future.succeededFuture();
    }
    Promise<Void> over = Promise.promise();
    long timer = vertx.setTimer(millis, id -> over.tryComplete());
    future.onComplete(
        outcome -> {
          vertx.cancelTimer(timer);
          over.tryComplete();
        });
    return over.future();
  }

  /** Succeeds when all have ended, however they end. */
  public static Future<Void> allEnded(List<? extends Future<?>> futures) {
    return Future.join(futures).<Void>mapEmpty().otherwiseEmpty();
  }

  /** Turns what the step throws into a failed future. */
  public static <T> Future<T> attempt(Supplier<Future<T>> step) {
    try {
      return step.get();
    } catch (RuntimeException e) {
      return Future.failedFuture(e);
    }
  }

  /** As {@code compose}. After a future that has succeeded, the step's own is given as it is. */
  public static <T, U> Future<U> then(Future<T> first, Function<T, Future<U>> step) {
    return first.succeeded() ? attempt(() -> step.apply(first.result())) : first.compose(step);
  }

  /** Runs the work on the event loop, and blocks another thread until it has ended. */
  public static <T> T await(Context loop, Supplier<Future<T>> work) {
    CompletableFuture<T> outcome = new CompletableFuture<>();
    loop.runOnContext(
        now ->
            attempt(work).onSuccess(outcome::complete).onFailure(outcome::completeExceptionally));
    try {
      return outcome.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** For work that may block for long, which would starve Vert.x's shared pool. */
  public static <T> Future<T> offLoop(Context loop, Executor executor, Callable<T> work) {
    Promise<T> outcome = Promise.promise();
    executor.execute(
        () -> {
          try {
            T result = work.call();
            loop.runOnContext(now -> outcome.complete(result));
          } catch (Exception e) {
            loop.runOnContext(now -> outcome.fail(e));
          }
        });
    return outcome.future();
  }
}
