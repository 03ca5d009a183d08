package dev.patchbay.store;

import dev.patchbay.io.Background;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** Notices what any process announces with {@link Sql#announce}. */
public final class Changes implements AutoCloseable {
  private static final long POLL_MILLIS = 200;

  private final Store store;
  private final Background thread = new Background("store-changes");
  private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
  private final AtomicReference<CompletableFuture<Void>> nextPoll =
      new AtomicReference<>(new CompletableFuture<>());

  private static final class Watcher {
    final String topic;
    final Runnable action;
    long seen = -1;

    Watcher(String topic, Runnable action) {
      this.topic = topic;
      this.action = action;
    }

    /** An action that fails is run again with the next poll. */
    void catchUp(Map<String, Long> versions) {
      long version = versions.getOrDefault(topic, 0L);
      if (version != seen) {
        action.run();
        seen = version;
      }
    }
  }

  public Changes(Store store) {
    this.store = store;
  }

  /** Runs the action now, and on another thread after each change. */
  public synchronized void follow(String topic, Runnable action) {
    Watcher watcher = new Watcher(topic, action);
    watcher.catchUp(versions());
    if (watchers.isEmpty()) {
      thread.repeat(POLL_MILLIS, this::poll);
    }
    watchers.add(watcher);
  }

  /** Completes when every change made before now has been acted on, or has failed to be. */
  public CompletableFuture<Void> caughtUp() {
    return Objects.requireNonNull(nextPoll.get());
  }

  private void poll() {
    CompletableFuture<Void> done = nextPoll.getAndSet(new CompletableFuture<>());
    try {
      Map<String, Long> versions = versions();
      catchUp(watchers.iterator(), versions);
    } finally {
      done.complete(null);
    }
  }

  /** One that fails must not keep the others from their news, which may be a revoked key. */
  private static void catchUp(Iterator<Watcher> rest, Map<String, Long> versions) {
    if (rest.hasNext()) {
      try {
        rest.next().catchUp(versions);
      } finally {
        catchUp(rest, versions);
      }
    }
  }

  private Map<String, Long> versions() {
    return store
        .query(
            "SELECT topic, version FROM changes",
            row -> Map.entry(row.getString(1), row.getLong(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public void close() {
    thread.close();
  }
}
