package dev.patchbay.search;

import dev.patchbay.io.Background;
import dev.patchbay.io.StreamPipes;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Gives the passages their vectors, a batch at a time. */
final class Embedding implements AutoCloseable {
  private static final long POLL_MILLIS = 100;
  private static final long LOOK_AGAIN_MILLIS = 1000;
  private static final long RETRY_MILLIS = 30_000;
  private static final int MOST_THREADS = 8;

  private final Store store;
  private final Models models;
  private final Retriever retriever;
  private final Background thread = new Background("embedding");
  private final Background renewals = new Background("embedding-leases");
  private final AtomicBoolean due = new AtomicBoolean();
  private final AtomicBoolean planned = new AtomicBoolean();
  private volatile @Nullable RuntimeException failure;
  private boolean warned;

  Embedding(Store store, Models models, Retriever retriever) {
    this.retriever = retriever;
    this.store = store;
    this.models = models;
  }

  void wake() {
    if (due.compareAndSet(false, true)) {
      thread.run(this::work);
    }
  }

  /** Why the last batch could not be embedded, if it could not. */
  @Nullable String problem() {
    RuntimeException last = failure;
    return last == null ? null : last.getMessage();
  }

  private void work() {
    due.set(false);
    Embedder model = models.current();
    try {
      if (!store.read(false, sql -> Leases.anyWait(sql, model.name()))) {
        return;
      }
      if (embedBatch(model, texts -> models.embedInTurn(model, texts))) {
        wake();
      } else {
        wakeIn(LOOK_AGAIN_MILLIS);
      }
      failure = null;
      warned = false;
    } catch (EmbeddingException | StoreException e) {
      if (!warned) {
        LoggerFactory.getLogger(Embedding.class).warn("{}", Found.keywordsOnly(e.getMessage()));
      }
      warned = true;
      failure = e;
      wakeIn(RETRY_MILLIS);
    }
  }

  private void wakeIn(long millis) {
    if (planned.compareAndSet(false, true)) {
      thread.runIn(
          millis,
          () -> {
            planned.set(false);
            wake();
          });
    }
  }

  /** False if there was nothing to take. */
  private boolean embedBatch(Embedder model, Function<List<String>, List<Vector>> embed) {
    List<Passage> batch = store.write(Index.SUBJECT, sql -> Leases.take(sql, model.name()));
    if (batch.isEmpty()) {
      return false;
    }
    AtomicBoolean held = new AtomicBoolean(true);
    renewWhile(held, model.name(), batch);
    try {
      List<Vector> vectors = embed.apply(batch.stream().map(Passage::withLabel).toList());
      store.change(Index.SUBJECT, sql -> save(sql, model.name(), batch, vectors));
      return true;
    } catch (EmbeddingException e) {
      store.change(Index.SUBJECT, sql -> Leases.holdUntil(sql, model.name(), batch, 0));
      throw e;
    } finally {
      held.set(false);
    }
  }

  /** A slow model must not be taken for a dead one, or others would embed the batch again. */
  private void renewWhile(AtomicBoolean held, String model, List<Passage> batch) {
    renewals.runIn(
        Leases.LEASE_MILLIS / 3,
        () -> {
          if (held.get()) {
            renewWhile(held, model, batch);
            store.change(
                Index.SUBJECT,
                sql ->
                    Leases.holdUntil(
                        sql, model, batch, System.currentTimeMillis() + Leases.LEASE_MILLIS));
          }
        });
  }

  private void save(Sql sql, String model, List<Passage> batch, List<Vector> vectors)
      throws SQLException {
    int size = new StoredVectors(sql, model).size();
    if (size == 0) {
      size = vectors.get(0).size();
      retriever.expectVectors(sql, model, size);
    }
    for (Vector vector : vectors) {
      vector.requireSize(size);
    }
    Leases.fulfil(sql, model, batch, vectors);
  }

  /** Waits for the background to embed the passages of whole sources. */
  void await(long first, long last, Consumer<Progress> onProgress) throws InterruptedException {
    failure = null;
    follow(first, last, onProgress, this::wake);
  }

  /** Embeds on every core, until no passage up to the last one waits. */
  void finish(long last, Consumer<Progress> onProgress) throws InterruptedException {
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    ExecutorService pool =
        Executors.newFixedThreadPool(threads, task -> StreamPipes.daemon("embedding", task));
    AtomicBoolean wanted = new AtomicBoolean(true);
    Runnable start =
        () -> {
          for (int i = 0; i < threads; i++) {
            pool.execute(() -> workWhile(wanted));
          }
        };
    failure = null;
    try {
      follow(0, last, onProgress, start);
    } finally {
      wanted.set(false);
      pool.shutdown();
      pool.awaitTermination(RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private void workWhile(AtomicBoolean wanted) {
    Embedder model = models.current();
    try {
      while (wanted.get()) {
        if (!embedBatch(model, model::embed)) {
          Thread.sleep(POLL_MILLIS);
        }
      }
    } catch (RuntimeException e) {
      failure = e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Another process may do any part of the work, so only the store knows how far it is. */
  private void follow(long first, long last, Consumer<Progress> onProgress, Runnable start)
      throws InterruptedException {
    long total = waiting(first, last);
    if (total == 0) {
      return;
    }
    start.run();
    onProgress.accept(new Progress(0, total));
    for (long done = 0; done < total; ) {
      Thread.sleep(POLL_MILLIS);
      long now = total - waiting(first, last);
      RuntimeException problem = failure;
      if (now > done) {
        done = now;
        onProgress.accept(new Progress(done, total));
      } else if (problem != null) {
        throw problem;
      }
    }
  }

  private long waiting(long first, long last) {
    return store.read(0L, sql -> Leases.waiting(sql, models.current().name(), first, last));
  }

  @Override
  public void close() {
    thread.close();
    renewals.close();
  }
}
