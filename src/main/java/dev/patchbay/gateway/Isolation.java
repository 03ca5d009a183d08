package dev.patchbay.gateway;

import dev.patchbay.config.Limits;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.upstream.Transports;
import dev.patchbay.upstream.Upstream;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The connections that sessions have to themselves. Each starts on first use and ends with it. */
final class Isolation {
  private record Key(String server, Session session) {}

  private final Transports transports;
  private final Supplier<Limits> limits;
  private final Map<Key, Upstream> upstreams = new HashMap<>();

  Isolation(Transports transports, Supplier<Limits> limits) {
    this.transports = transports;
    this.limits = limits;
  }

  Upstream upstream(ServerConfig server, @Nullable Session session) {
    if (session == null) {
      throw new RpcException(
          ErrorCode.INVALID_REQUEST,
          "Server '"
              + server.name()
              + "' keeps state for each session (\"isolation\": \"session\"), and this request has"
              + " none. Connect over stdio, or with initialize and its Mcp-Session-Id.");
    }
    Key key = new Key(server.name(), session);
    Upstream existing = upstreams.get(key);
    return existing != null ? existing : start(key, server);
  }

  private Upstream start(Key key, ServerConfig server) {
    int max = limits.get().maxIsolatedServers();
    if (upstreams.size() >= max) {
      throw RpcException.limitReached(
          503,
          1,
          "Server '"
              + key.server
              + "' cannot start for this session: the limit of "
              + max
              + " isolated connections (limits.maxIsolatedServers) is reached.");
    }
    Upstream upstream = new Upstream(transports, server, key.session, new Upstream.Observer() {});
    upstreams.put(key, upstream);
    key.session.onEnd(
        () -> {
          upstreams.remove(key, upstream);
          upstream.close();
        });
    return upstream;
  }

  List<Upstream> ownedBy(Session session) {
    return upstreams.entrySet().stream()
        .filter(entry -> entry.getKey().session.equals(session))
        .map(Map.Entry::getValue)
        .toList();
  }

  void reconfigure(ServerConfig server) {
    if (!server.isolated()) {
      remove(server.name());
    }
    Map.copyOf(upstreams)
        .forEach(
            (key, upstream) -> {
              if (key.server.equals(server.name())) {
                upstream.reconfigure(server);
              }
            });
  }

  Future<Void> remove(String server) {
    return end(keysOf(server), Upstream::drain);
  }

  Future<Void> close() {
    return end(List.copyOf(upstreams.keySet()), Upstream::close);
  }

  private List<Key> keysOf(String server) {
    return upstreams.keySet().stream().filter(key -> key.server.equals(server)).toList();
  }

  private Future<Void> end(List<Key> keys, Function<Upstream, Future<Void>> how) {
    return Futures.allEnded(keys.stream().map(upstreams::remove).map(how).toList());
  }
}
