package dev.patchbay.net;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.net.TrustOptions;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way out to other hosts. Clients are made on first use, as TLS takes long to load. */
public final class Outbound {
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

  /** Each call in flight holds a connection, and the limit on calls is kept elsewhere. */
  private static final int MAX_CONNECTIONS_PER_HOST = 4096;

  /** Under the five seconds after which common servers close an idle connection. */
  private static final int KEEP_ALIVE_SECONDS = 4;

  private final Vertx vertx;
  private final Proxies proxies;
  private final Trust trust;
  private final Map<Boolean, Future<HttpClient>> httpClients = new HashMap<>();
  private @Nullable Future<TrustOptions> loadedTrust;

  public Outbound(Vertx vertx, Map<String, String> environment, @Nullable Path caFile) {
    this.vertx = vertx;
    this.proxies = new Proxies(environment);
    this.trust = Trust.of(caFile, environment);
  }

  public Origin origin(URI url) {
    return new Origin(vertx, this, proxies, url);
  }

  Future<HttpClient> httpClient(boolean tls) {
    return httpClients.computeIfAbsent(tls, key -> trustIf(tls).map(this::newHttpClient));
  }

  private HttpClient newHttpClient(@Nullable TrustOptions authorities) {
    return vertx.createHttpClient(
        new HttpClientOptions()
            .setTrustOptions(authorities)
            .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
            .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
            .setTcpKeepAlive(true)
            .setMaxHeaderSize(64 * 1024)
            .setMaxChunkSize(64 * 1024),
        new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS_PER_HOST));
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
