package dev.patchbay.gateway;

import dev.patchbay.config.Limits;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.upstream.Transports;
import dev.patchbay.upstream.Upstream;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The connections that clients have to themselves. Each starts on first use. A session's ends with
 * it, and a user's when it has been idle for as long as a session may be.
 */
final class Isolation {
  private static final long SWEEP_MILLIS = 500;

  /** The user counts only where there is no session. */
  private record Key(Server server, @Nullable Session session, String user) {}

  private final Transports transports;
  private final Supplier<Limits> limits;
  private final Map<Key, Upstream> upstreams = new HashMap<>();
  private final Map<Key, Long> usersLastSeen = new HashMap<>();
  private final Sweep expiry;

  Isolation(Transports transports, Supplier<Limits> limits) {
    this.transports = transports;
    this.limits = limits;
    this.expiry = new Sweep(transports.vertx(), SWEEP_MILLIS, this::endIdle);
  }

  Upstream upstream(Server server, Caller caller) {
    Session session = caller.session();
    if (session == null && !caller.identity().isAuthenticated()) {
      throw new RpcException(
          ErrorCode.INVALID_REQUEST,
          "Server '"
              + server.config().name()
              + "' keeps state for each session (\"isolation\": \"session\"), and this request has"
              + " none. Connect over stdio, with a key, or with initialize and its Mcp-Session-Id.");
    }
    caller.placement().requireHomeOf(caller);
    Key key = new Key(server, session, session == null ? caller.identity().user() : "");
    Upstream existing = upstreams.get(key);
    Upstream upstream = existing != null ? existing : start(key);
    if (session == null) {
      usersLastSeen.put(key, Sweep.now());
      expiry.arm();
    }
    return upstream;
  }

  private Upstream start(Key key) {
    int max = limits.get().maxIsolatedServers();
    if (upstreams.size() >= max) {
      throw RpcException.limitReached(
          503,
          1,
          "Server '"
              + key.server.config().name()
              + "' cannot start for this session: the limit of "
              + max
              + " isolated connections (limits.maxIsolatedServers) is reached.");
    }
    Upstream upstream =
        new Upstream(
            transports,
            key.server.scope(),
            key.server.config(),
            key.session,
            new Upstream.Observer() {});
    upstreams.put(key, upstream);
    if (key.session != null) {
      key.session.onEnd(
          () -> {
            upstreams.remove(key, upstream);
            upstream.close();
          });
    }
    return upstream;
  }

  private boolean endIdle() {
    long since = Sweep.now() - limits.get().sessionIdle().toMillis();
    end(
        key ->
            usersLastSeen.getOrDefault(key, Long.MAX_VALUE) <= since
                && !Objects.requireNonNull(upstreams.get(key)).isFollowed(),
        Upstream::drain);
    return !usersLastSeen.isEmpty();
  }

  List<Upstream> ownedBy(Session session) {
    return matching(key -> session.equals(key.session));
  }

  void reconfigure(Server server) {
    if (!server.config().isolated()) {
      remove(server);
    }
    matching(key -> key.server.equals(server))
        .forEach(upstream -> upstream.reconfigure(server.config()));
  }

  Future<Void> remove(Server server) {
    return end(key -> key.server.equals(server), Upstream::drain);
  }

  Future<Void> close() {
    return end(key -> true, Upstream::close);
  }

  private List<Upstream> matching(Predicate<Key> which) {
    return upstreams.keySet().stream().filter(which).map(upstreams::get).toList();
  }

  private Future<Void> end(Predicate<Key> which, Function<Upstream, Future<Void>> how) {
    List<Key> keys = upstreams.keySet().stream().filter(which).toList();
    keys.forEach(usersLastSeen::remove);
    return Futures.allEnded(keys.stream().map(upstreams::remove).map(how).toList());
  }
}
