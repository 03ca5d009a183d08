package dev.patchbay.gateway;

import dev.patchbay.catalog.Item;
import dev.patchbay.io.Backoff;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.ParamHeaders;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The last known state of one of a server's lists, and the rules for waiting on a newer one. */
final class KnownList {
  /** How long after its start a server may hold up the handshake and the lists. */
  static final long START_WAIT_MILLIS = 10_000;

  /** How long a list that is known to be out of date may hold up its readers. */
  private static final long REFRESH_WAIT_MILLIS = 1000;

  private static final long RETRY_MILLIS = 2000;

  /** A server that announces changes without end is asked in a burst, and then once a second. */
  private static final long PACE_MILLIS = 1000;

  private static final long BURST = 50;

  /**
   * What came of a fetch.
   *
   * @param announced the server said that the list changed, which clients hear of even if it did
   *     not
   */
  record News(boolean changed, boolean announced) {}

  private final Vertx vertx;
  private final ListKind kind;
  private final ListFetcher fetcher;
  private final Consumer<News> onNews;
  private final long startedAt = Sweep.now();
  private final Promise<Void> firstAttempt = Promise.promise();
  private final Backoff refusals = new Backoff(PACE_MILLIS, 60_000);
  private ListFetcher.@Nullable Listing listing;
  private @Nullable Promise<Void> fetching;
  private long waitUntil;
  private long retryAt;
  private long pacedUntil;
  private boolean recalled;
  private boolean fetchScheduled;
  private boolean requested;
  private boolean outdated = true;
  private boolean announced;

  KnownList(Vertx vertx, ListKind kind, ListFetcher fetcher, Consumer<News> onNews) {
    this.vertx = vertx;
    this.kind = kind;
    this.fetcher = fetcher;
    this.onNews = onNews;
    this.retryAt = startedAt;
    this.pacedUntil = startedAt - BURST * PACE_MILLIS;
  }

  /**
   * Starts from what an earlier process saw. That is shown at once, and fetched when the server
   * connects.
   */
  void recall(List<Json> pages) {
    listing = fetcher.recalled(kind, pages);
    recalled = true;
  }

  boolean isRecalled() {
    return recalled;
  }

  @Nullable List<Json> pages() {
    return listing == null ? null : listing.pages();
  }

  List<Item> items() {
    return listing == null ? List.of() : listing.items();
  }

  ParamHeaders paramHeadersOf(String key) {
    return listing == null
        ? ParamHeaders.NONE
        : listing.paramHeaders().getOrDefault(key, ParamHeaders.NONE);
  }

  boolean wasTried() {
    return recalled || firstAttempt.future().isComplete();
  }

  boolean isKnown() {
    return listing != null;
  }

  /** How much longer the server allows it to be cached. */
  long ttlMillis() {
    return listing == null || outdated ? 0 : listing.ttlMillis(Sweep.now());
  }

  /** The server's first attempt to list, for as long as that may hold others up. */
  private Future<Void> started() {
    return Futures.atMost(
        vertx, startedAt + START_WAIT_MILLIS - Sweep.now(), firstAttempt.future());
  }

  /** Succeeds once the list is up to date, or has had its time to become so. */
  Future<Void> current() {
    if (recalled) {
      return Future.succeededFuture();
    }
    long now = Sweep.now();
    boolean expired = listing != null && listing.isExpired(now);
    if (fetching == null && now >= retryAt && (outdated || expired)) {
      fetch();
    }
    if (listing == null) {
      return started();
    }
    return fetching != null && (outdated || listing.hasTtl())
        ? Futures.atMost(vertx, waitUntil - now, fetching.future())
        : Future.succeededFuture();
  }

  /** As {@link #current}, but a recalled list gets its time to be checked with the server. */
  Future<Void> verified() {
    return recalled ? Futures.atMost(vertx, START_WAIT_MILLIS, fetch()) : current();
  }

  /** Waits for a list from the server, and fails with its trouble if there is none. */
  Future<Void> required() {
    return listing == null || recalled ? fetch() : current();
  }

  void announce() {
    announced = true;
    invalidate();
  }

  /** The list may have changed, so it is fetched again as soon as the server's conduct allows. */
  void invalidate() {
    outdated = true;
    requested = false;
    if (fetching != null || fetchScheduled) {
      return;
    }
    long now = Sweep.now();
    pacedUntil = Math.max(pacedUntil, now - BURST * PACE_MILLIS) + PACE_MILLIS;
    if (pacedUntil > now) {
      fetchIn(pacedUntil - now);
    } else {
      fetch();
    }
  }

  /** Fetches now, for a caller who has found the list to be wrong. */
  Future<Void> refresh() {
    outdated = true;
    requested = false;
    return fetch();
  }

  private void fetchIn(long millis) {
    if (fetchScheduled) {
      return;
    }
    fetchScheduled = true;
    vertx.setTimer(
        millis,
        timer -> {
          fetchScheduled = false;
          if (outdated) {
            fetch();
          }
        });
  }

  private Future<Void> fetch() {
    Promise<Void> done = fetching;
    if (done == null) {
      done = Promise.promise();
      fetching = done;
      waitUntil = Sweep.now() + REFRESH_WAIT_MILLIS;
      attempt(done, true);
    }
    return done.future();
  }

  private void attempt(Promise<Void> done, boolean mayRepeat) {
    fetcher
        .upstream()
        .connect()
        .compose(
            profile -> {
              requested = true;
              return fetcher
                  .fetch(kind, profile, recalled ? null : listing)
                  .onFailure(failure -> refused());
            })
        .onSuccess(fetched -> arrived(fetched, done, mayRepeat))
        .onFailure(
            failure -> {
              fetching = null;
              retryAt = Sweep.now() + RETRY_MILLIS;
              firstAttempt.tryComplete();
              done.fail(failure);
            });
  }

  /**
   * A server that is down reports back by itself. One that is up and does not list must be asked.
   */
  private void refused() {
    outdated = true;
    fetchIn(refusals.next());
  }

  private void arrived(ListFetcher.Listing fetched, Promise<Void> done, boolean mayRepeat) {
    boolean changed = listing == null ? fetched.isOffered() : !fetched.isSameAs(listing);
    boolean first = listing == null || recalled;
    recalled = false;
    listing = fetched;
    refusals.reset();
    outdated = !requested;
    News news = new News(changed, announced && !outdated);
    announced &= outdated;
    if (first || news.changed || news.announced) {
      onNews.accept(news);
    }
    firstAttempt.tryComplete();
    if (outdated && mayRepeat) {
      attempt(done, false);
      return;
    }
    fetching = null;
    if (outdated) {
      invalidate();
    }
    done.complete();
  }
}
