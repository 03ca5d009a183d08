package dev.patchbay.library;

import dev.patchbay.catalog.Shown;
import dev.patchbay.io.Background;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Topic;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one server's resources fresh, one read at a time, on a thread of its own. */
final class FeedReader {
  private static final Logger LOG = LoggerFactory.getLogger(FeedReader.class);
  private static final int MAX_RESOURCES = 5000;
  private static final int MAX_SUBSCRIPTIONS = 200;
  private static final long PACE_MILLIS = 250;

  final Feed feed;
  private final FeedRows rows;
  private final Indexer indexer;
  private final Background thread = new Background("indexer");
  private final AtomicBoolean passIsDue = new AtomicBoolean();
  private final CountDownLatch firstPass = new CountDownLatch(1);
  private final AtomicLong firstAwaited = new AtomicLong();

  /** Those that were read in this period and have not changed since, as they were listed then. */
  private final Map<String, String> fresh = new ConcurrentHashMap<>();

  private volatile boolean closed;
  private boolean warnedOfLimit;

  private FeedReader(Feed feed, Library library, Indexer indexer) {
    this.feed = feed;
    this.rows = new FeedRows(library, feed);
    this.indexer = indexer;
  }

  static FeedReader start(Feed feed, Library library, Indexer indexer) {
    FeedReader reader = new FeedReader(feed, library, indexer);
    reader.passIn(0);
    reader.thread.repeat(
        Objects.requireNonNull(feed.server().indexEvery()).toMillis(), reader::startPeriod);
    return reader;
  }

  private void startPeriod() {
    fresh.clear();
    indexer.relist();
    passIn(PACE_MILLIS);
  }

  /** An update may name a part of the resource that was subscribed to. */
  private void heard(Message notification) {
    Topic changed = Topic.of(notification);
    if (changed != null) {
      fresh.keySet().removeIf(uri -> new Topic(Topic.Kind.RESOURCE, uri).covers(changed));
    }
    passIn(PACE_MILLIS);
  }

  private void passIn(long millis) {
    if (passIsDue.compareAndSet(false, true)) {
      thread.runIn(millis, this::pass);
    }
  }

  private void pass() {
    passIsDue.set(false);
    if (!indexer.hasGatewayStarted()) {
      passIn(PACE_MILLIS);
      return;
    }
    // A server that is down keeps what it had. Its list is announced when it is back.
    indexer.list(this::heard).ifPresent(this::catchUp);
    firstPass.countDown();
  }

  private void catchUp(List<Shown> listed) {
    List<Shown> resources = bounded(listed.stream().filter(FeedRows::mayBeText).toList());
    List<String> uris = resources.stream().map(Shown::name).toList();
    fresh.keySet().retainAll(new HashSet<>(uris));
    rows.keepOnly(uris);
    indexer.follow(uris.subList(0, Math.min(uris.size(), MAX_SUBSCRIPTIONS)));
    for (Shown resource : resources) {
      String entry = resource.definition().toString();
      boolean isFresh = entry.equals(fresh.put(resource.name(), entry));
      if (closed || (!isFresh && !copy(resource))) {
        return;
      }
    }
  }

  private List<Shown> bounded(List<Shown> resources) {
    if (resources.size() > MAX_RESOURCES && !warnedOfLimit) {
      warnedOfLimit = true;
      LOG.warn(
          "Server '{}' lists {} text resources, and only the first {} are indexed",
          feed.server().name(),
          resources.size(),
          MAX_RESOURCES);
    }
    return resources.subList(0, Math.min(resources.size(), MAX_RESOURCES));
  }

  /** Gives false if the pass must wait for the rate limit. */
  private boolean copy(Shown resource) {
    try {
      Fields result = indexer.read(resource.name());
      if (!closed) {
        rows.put(resource, result);
      }
    } catch (RpcException e) {
      long wait = e.error().fields("data").integer(RpcException.RETRY_AFTER, 0);
      if (wait > 0) {
        fresh.remove(resource.name());
        passIn(wait * 1000);
        return false;
      }
      // A server that is in trouble keeps its last text. One that disowns a resource does not.
      long code = e.error().integer("code", 0);
      if (code == ErrorCode.RESOURCE_NOT_FOUND || code == ErrorCode.INVALID_PARAMS) {
        rows.drop(resource.name());
      }
      if (!closed) {
        LOG.warn(
            "Server '{}': {} was not indexed: {}",
            feed.server().name(),
            Json.of(resource.name()),
            Json.of(String.valueOf(e.getMessage())));
      }
    }
    return true;
  }

  /** The limit runs from the first wait, so a server that is down delays no later search. */
  void awaitFirstPass(Duration limit) throws InterruptedException {
    firstAwaited.compareAndSet(0, System.nanoTime());
    var unused =
        firstPass.await(
            firstAwaited.get() + limit.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  void close() {
    closed = true;
    indexer.close();
    thread.closeWithin(Duration.ofSeconds(1));
  }
}
