package dev.patchbay.store;

import dev.patchbay.io.Background;
import dev.patchbay.io.Sweep;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.LoggerFactory;

/** Notices what any process announces with {@link Sql#announce}. */
public final class Changes implements AutoCloseable {
  private static final long NEVER_SEEN = -1;

  private final Store store;
  private final Feed feed;
  private final Background thread = new Background("store-changes");
  private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
  private final AtomicReference<CompletableFuture<Void>> nextPoll =
      new AtomicReference<>(new CompletableFuture<>());
  private boolean away;

  private static final class Watcher {
    final String topic;
    final Runnable action;
    long seen = NEVER_SEEN;
    volatile long confirmedAt;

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
      confirmedAt = Sweep.now();
    }
  }

  public Changes(Store store) {
    this.store = store;
    this.feed = store.database().newFeed();
  }

  /** Runs the action now, and on another thread after each change or outage. */
  public synchronized void follow(String topic, Runnable action) {
    Watcher watcher = new Watcher(topic, action);
    watcher.catchUp(store.read(Map.of(), Feed::read));
    if (watchers.isEmpty()) {
      thread.repeat(feed.pauseMillis(), this::poll);
    }
    watchers.add(watcher);
  }

  /** Completes when every change made before now has been acted on, or has failed to be. */
  public CompletableFuture<Void> caughtUp() {
    return Objects.requireNonNull(nextPoll.get());
  }

  /**
   * Whether what was loaded for the topic can still be relied on. That ends when a shared database
   * has been away for its grace period. It does not block.
   */
  public boolean isFresh(String topic) {
    for (Watcher watcher : watchers) {
      if (watcher.topic.equals(topic) && Sweep.now() - watcher.confirmedAt > feed.graceMillis()) {
        return false;
      }
    }
    return true;
  }

  private void poll() {
    feed.awaitNews();
    CompletableFuture<Void> done = nextPoll.getAndSet(new CompletableFuture<>());
    try {
      versions().ifPresent(versions -> catchUp(watchers.iterator(), versions));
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

  /** A store that comes back may be another copy, whose versions say nothing about this one. */
  private Optional<Map<String, Long>> versions() {
    try {
      Map<String, Long> versions = feed.versions();
      if (away) {
        away = false;
        LoggerFactory.getLogger(Changes.class).warn("The store {} is back", store.name());
        watchers.forEach(watcher -> watcher.seen = NEVER_SEEN);
      }
      return Optional.of(versions);
    } catch (StoreException e) {
      if (!away) {
        away = true;
        LoggerFactory.getLogger(Changes.class).error("{}", e.getMessage());
      }
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    feed.close();
    thread.close();
  }
}
