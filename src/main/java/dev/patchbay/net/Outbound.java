package dev.patchbay.net;

import dev.patchbay.config.Reach;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.TrustOptions;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way out to other hosts. Clients are made on first use, as TLS takes long to load. */
public final class Outbound {
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

  private final Vertx vertx;
  private final Proxies proxies;
  private final Trust trust;
  private final Map<Boolean, Future<NetClient>> netClients = new HashMap<>();
  private @Nullable Future<TrustOptions> loadedTrust;

  public Outbound(Vertx vertx, Map<String, String> environment, @Nullable Path caFile) {
    this.vertx = vertx;
    this.proxies = new Proxies(environment);
    this.trust = Trust.of(caFile, environment);
  }

  public Origin origin(URI url, Reach reach) {
    return new Origin(vertx, this, proxies, url, reach);
  }

  Future<NetClient> netClient(boolean tls) {
    return netClients.computeIfAbsent(
        tls, key -> trustIf(tls).map(authorities -> newNetClient(tls, authorities)));
  }

  private NetClient newNetClient(boolean tls, @Nullable TrustOptions authorities) {
    NetClientOptions options =
        new NetClientOptions().setConnectTimeout(CONNECT_TIMEOUT_MILLIS).setTcpKeepAlive(true);
    if (tls) {
      options.setSsl(true).setTrustOptions(authorities).setHostnameVerificationAlgorithm("HTTPS");
    }
    return vertx.createNetClient(options);
  }

  /** The caller bounds a message itself, so that it can refuse one and keep the socket. */
  Future<WebSocketClient> newWebSocketClient(boolean tls, int maxFrameBytes) {
    return trustIf(tls)
        .map(
            authorities ->
                vertx.createWebSocketClient(
                    new WebSocketClientOptions()
                        .setTrustOptions(authorities)
                        .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                        .setTcpKeepAlive(true)
                        .setClosingTimeout(1)
                        .setMaxFrameSize(maxFrameBytes)));
  }

  private Future<TrustOptions> trustIf(boolean tls) {
    if (!tls) {
      return Future.succeededFuture();
    }
    if (loadedTrust == null) {
      loadedTrust = vertx.executeBlocking(trust::load, false);
    }
    return loadedTrust;
  }
}
