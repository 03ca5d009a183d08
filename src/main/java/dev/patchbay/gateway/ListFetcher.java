package dev.patchbay.gateway;

import dev.patchbay.catalog.Item;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.Upstream;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads every page of a server's list. */
record ListFetcher(String server, Upstream upstream) {
  private static final Logger LOG = LoggerFactory.getLogger(ListFetcher.class);
  private static final int MAX_PAGES = 10_000;
  private static final long MAX_BYTES = 256L * 1024 * 1024;
  private static final long FOREVER_MILLIS = 365L * 24 * 3600 * 1000;

  /** For a legacy server that has no way to say that its list changed. */
  private static final long UNANNOUNCED_MILLIS = 60_000;

  /**
   * A whole list.
   *
   * @param hasTtl whether the expiry is the server's word, or only Patchbay's habit
   */
  record Listing(
      List<Json> pages,
      List<Item> items,
      Map<String, ParamHeaders> paramHeaders,
      long expiresAt,
      boolean hasTtl) {
    /** A server may offer resources and list none. */
    boolean isOffered() {
      return !pages.isEmpty();
    }

    boolean isSameAs(Listing other) {
      return pages.equals(other.pages) && items.size() == other.items.size();
    }

    boolean isExpired(long now) {
      return now >= expiresAt;
    }

    long ttlMillis(long now) {
      return hasTtl ? Math.max(0, expiresAt - now) : 0;
    }
  }

  /** If nothing has changed, the result holds the very items of {@code previous}. */
  Future<Listing> fetch(ListKind kind, Profile profile, @Nullable Listing previous) {
    return new Pass(kind, profile, previous).start();
  }

  Listing recalled(ListKind kind, List<Json> pages) {
    return listing(kind, pages, Sweep.now(), false);
  }

  private Listing listing(ListKind kind, List<Json> pages, long expiresAt, boolean hasTtl) {
    Map<String, Item> items = new LinkedHashMap<>();
    for (Json page : pages) {
      for (Json element : page.elements()) {
        Fields definition = element.fields();
        String key = definition.text(kind.key);
        ParamHeaders headers = paramHeadersOf(definition);
        if (key == null) {
          LOG.warn("Server '{}': an item of {} has no \"{}\"", server, kind.method, kind.key);
        } else if (headers != null) {
          items.putIfAbsent(key, new Item(key, definition, headers));
        }
      }
    }
    return new Listing(
        pages,
        List.copyOf(items.values()),
        items.values().stream().collect(Collectors.toMap(Item::key, Item::paramHeaders)),
        expiresAt,
        hasTtl);
  }

  /** The tool's annotations; null if they are invalid and the specification has it left out. */
  @Nullable ParamHeaders paramHeadersOf(Fields tool) {
    try {
      return ParamHeaders.of(tool);
    } catch (IllegalArgumentException e) {
      if (!upstream.mirrorsHeaders()) {
        return ParamHeaders.NONE;
      }
      LOG.warn(
          "Server '{}': the tool '{}' is left out: {}", server, tool.text("name"), e.getMessage());
      return null;
    }
  }

  private final class Pass {
    private final ListKind kind;
    private final Profile profile;
    private final @Nullable Listing previous;
    private final List<Json> pages = new ArrayList<>();
    private final Set<String> cursors = new HashSet<>();
    private final Promise<Listing> done = Promise.promise();
    private long bytes;
    private long expiresAt;

    Pass(ListKind kind, Profile profile, @Nullable Listing previous) {
      this.kind = kind;
      this.profile = profile;
      this.previous = previous;
      this.expiresAt = Sweep.now() + FOREVER_MILLIS;
    }

    Future<Listing> start() {
      // A server that declares nothing at all has more likely forgotten to than got nothing.
      Fields capabilities = profile.capabilities();
      if (!capabilities.has(kind.capability) && !capabilities.isEmpty()) {
        return Future.succeededFuture(new Listing(pages, List.of(), Map.of(), expiresAt, true));
      }
      if (!profile.isModern() && !capabilities.fields(kind.capability).isTrue("listChanged")) {
        expiresAt = Sweep.now() + UNANNOUNCED_MILLIS;
      }
      request(Fields.EMPTY);
      return done.future()
          .onFailure(e -> LOG.warn("No {} for now: {}", kind.field, e.getMessage()));
    }

    /** Not chained by compose, which would unwind thousands of pages on one stack. */
    private void request(Fields params) {
      upstream
          .call(Message.request(kind.method, params), null, ParamHeaders.NONE)
          .map(this::read)
          .onFailure(done::fail)
          .onSuccess(
              cursor ->
                  cursor.ifPresentOrElse(
                      next -> request(Fields.of("cursor", next)),
                      () ->
                          Futures.attempt(() -> Future.succeededFuture(finish()))
                              .onComplete(done)));
    }

    /** Gives the cursor of the next page. */
    private Optional<String> read(Message response) {
      if (response.hasErrorCode(ErrorCode.METHOD_NOT_FOUND)) {
        return Optional.empty();
      }
      if (response.isError()) {
        throw upstream.refusal(kind.method, response);
      }
      Fields result = response.result();
      Json page = result.get(kind.field);
      if (page != null) {
        pages.add(page);
        bytes += page.size();
      }
      if (profile.isModern()) {
        long ttl = Math.min(FOREVER_MILLIS, result.integer("ttlMs", 0));
        expiresAt = Math.min(expiresAt, Sweep.now() + ttl);
      }
      String cursor = result.text("nextCursor");
      if (cursor == null || !cursors.add(cursor)) {
        return Optional.empty();
      }
      if (cursors.size() >= MAX_PAGES || bytes > MAX_BYTES) {
        throw RpcException.internal(
            "Server '" + server + "' lists more than the limit of 10,000 pages or 256 MiB.");
      }
      return Optional.of(cursor);
    }

    private Listing finish() {
      if (previous != null && previous.pages.equals(pages)) {
        return new Listing(
            previous.pages, previous.items, previous.paramHeaders, expiresAt, profile.isModern());
      }
      return listing(kind, pages, expiresAt, profile.isModern());
    }
  }
}
