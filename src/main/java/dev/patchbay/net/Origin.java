package dev.patchbay.net;

import dev.patchbay.config.Reach;
import io.netty.util.AsciiString;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketConnectOptions;
import io.vertx.core.net.ConnectOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One scheme, host and port. Its name is resolved by the system, off the event loop, and each of
 * its addresses is tried in turn, so "localhost" finds a server on either IP version.
 */
public final class Origin {
  private static final long ADDRESS_LIFETIME_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final Vertx vertx;
  private final Outbound outbound;
  private final boolean tls;
  private final String host;
  private final int port;
  private final URI url;
  private final Reach reach;
  private final AsciiString authority;
  private final SocketPool pool;
  private final @Nullable ProxyOptions proxy;
  private @Nullable Hop workingHop;
  private @Nullable Future<List<Hop>> resolving;
  private long resolvedAt;

  /** Where the socket goes: to the server's address, or to the proxy's. */
  private record Hop(SocketAddress server, @Nullable ProxyOptions proxy) {}

  Origin(Vertx vertx, Outbound outbound, Proxies proxies, URI url, Reach reach) {
    this.url = url;
    this.reach = reach;
    this.vertx = vertx;
    this.outbound = outbound;
    this.tls = isTls(url);
    this.host = url.getHost();
    this.port = portOf(url);
    this.authority = AsciiString.cached(url.getPort() < 0 ? host : host + ":" + port);
    this.pool = new SocketPool(vertx, this::newSocket);
    this.proxy = proxies.choose(host.replaceAll("[\\[\\]]", ""), port, tls);
  }

  private static boolean isTls(URI url) {
    return String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT).matches("https|wss");
  }

  private static int portOf(URI url) {
    return url.getPort() >= 0 ? url.getPort() : isTls(url) ? 443 : 80;
  }

  /** The path and query of a URL, as a request line has them. */
  public static String pathOf(URI url) {
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    return url.getRawQuery() == null ? path : path + "?" + url.getRawQuery();
  }

  /**
   * Where a link in a response leads. {@code URI.resolve} mishandles an empty path and a bare
   * query.
   */
  public static URI resolve(URI from, String reference) {
    URI base = URI.create(from.getScheme() + "://" + from.getRawAuthority() + pathOf(from));
    return base.resolve(reference.startsWith("?") ? base.getRawPath() + reference : reference);
  }

  /** Applies the address guard to a URL that someone else will connect to. It blocks. */
  public static void checkReach(URI url, Reach reach) throws UnknownHostException {
    if (!AddressGuard.isAllowedByName(reach, url.getHost())) {
      AddressGuard.check(
          reach, url.getHost(), portOf(url), List.of(InetAddress.getAllByName(url.getHost())));
    }
  }

  /** The proxy's host and port, if there is one on the way. */
  public @Nullable String proxyAddress() {
    return proxy == null ? null : proxy.getHost() + ":" + proxy.getPort();
  }

  public boolean contains(URI url) {
    return isTls(url) == tls && host.equalsIgnoreCase(url.getHost()) && portOf(url) == port;
  }

  /** A request on an open connection. If this fails, nothing has been sent. */
  public Future<Request> request(String path) {
    return pool.acquire()
        .map(
            socket -> {
              ProxyOptions via = proxy != null && isForwardedBy(proxy) ? proxy : null;
              Request request =
                  new Request(pool, socket, via == null ? path : "http://" + authority + path);
              request.headers().add(HttpHeaders.HOST, authority);
              if (via != null && via.getUsername() != null) {
                request
                    .headers()
                    .add(
                        "Proxy-Authorization",
                        basicAuth(via.getUsername() + ":" + via.getPassword()));
              }
              return request;
            });
  }

  public static String basicAuth(String userAndPassword) {
    return "Basic "
        + Base64.getEncoder().encodeToString(userAndPassword.getBytes(StandardCharsets.UTF_8));
  }

  /** Plain HTTP is handed to an HTTP proxy request by request. All else goes through a tunnel. */
  private boolean isForwardedBy(ProxyOptions via) {
    return !tls && via.getType() == ProxyType.HTTP;
  }

  private Future<NetSocket> newSocket() {
    return outbound
        .netClient(tls)
        .compose(client -> connect(hop -> client.connect(socketOptions(hop))));
  }

  private ConnectOptions socketOptions(Hop hop) {
    ProxyOptions via = hop.proxy;
    if (via != null && isForwardedBy(via)) {
      return new ConnectOptions().setHost(via.getHost()).setPort(via.getPort());
    }
    return new ConnectOptions()
        .setRemoteAddress(hop.server)
        .setProxyOptions(via)
        .setHost(host)
        .setPort(port)
        .setSsl(tls)
        .setSniServerName(
            tls && NetUtil.createByteArrayFromIpAddressString(host) == null ? host : null);
  }

  /** Offers the subprotocol, and accepts a server that names none. */
  public Future<WebSocket> webSocket(
      String path, MultiMap headers, String subprotocol, int maxFrameBytes) {
    return outbound
        .newWebSocketClient(tls, maxFrameBytes)
        .compose(
            client -> {
              Function<List<String>, Future<WebSocket>> offering =
                  protocols ->
                      connect(
                          hop -> client.connect(webSocketOptions(hop, path, headers, protocols)));
              return offering
                  .apply(List.of(subprotocol))
                  .recover(
                      failure ->
                          String.valueOf(failure.getMessage()).contains("subprotocol")
                              ? offering.apply(List.of())
                              : Future.failedFuture(failure))
                  .onSuccess(socket -> socket.endHandler(ended -> client.close()))
                  .onFailure(failure -> client.close());
            });
  }

  private WebSocketConnectOptions webSocketOptions(
      Hop hop, String path, MultiMap headers, List<String> protocols) {
    WebSocketConnectOptions options =
        new WebSocketConnectOptions()
            .setURI(path)
            .setHeaders(headers)
            .setAllowOriginHeader(headers.contains("Origin"))
            .setSubProtocols(protocols.isEmpty() ? null : protocols);
    options
        .setServer(hop.server)
        .setProxyOptions(hop.proxy)
        .setHost(host)
        .setPort(port)
        .setSsl(tls);
    return options;
  }

  private <T> Future<T> connect(Function<Hop, Future<T>> attempt) {
    Hop hop = workingHop;
    if (hop != null && System.nanoTime() - resolvedAt < ADDRESS_LIFETIME_NANOS) {
      return attempt
          .apply(hop)
          .recover(
              failure ->
                  failure instanceof SocketException
                      ? resolveAndConnect(attempt)
                      : Future.failedFuture(failure));
    }
    return resolveAndConnect(attempt);
  }

  private <T> Future<T> resolveAndConnect(Function<Hop, Future<T>> attempt) {
    workingHop = null;
    if (resolving == null || resolving.isComplete()) {
      resolving = vertx.executeBlocking(this::resolve, false);
    }
    return resolving.compose(hops -> tryEach(hops, attempt));
  }

  private List<Hop> resolve() throws UnknownHostException {
    List<InetAddress> addresses =
        List.of(InetAddress.getAllByName(proxy == null ? host : proxy.getHost()));
    if (proxy != null) {
      checkReach(url, reach);
    } else if (!AddressGuard.isAllowedByName(reach, host)) {
      AddressGuard.check(reach, host, port, addresses);
    }
    List<Hop> hops = new ArrayList<>();
    for (InetAddress address : addresses) {
      hops.add(
          proxy == null
              ? new Hop(SocketAddress.inetSocketAddress(new InetSocketAddress(address, port)), null)
              : new Hop(
                  SocketAddress.inetSocketAddress(port, host),
                  new ProxyOptions(proxy).setHost(address.getHostAddress())));
    }
    return hops;
  }

  private <T> Future<T> tryEach(List<Hop> hops, Function<Hop, Future<T>> attempt) {
    return attempt
        .apply(hops.get(0))
        .onSuccess(
            connected -> {
              workingHop = hops.get(0);
              resolvedAt = System.nanoTime();
            })
        .recover(
            failure ->
                hops.size() > 1 && failure instanceof SocketException
                    ? tryEach(hops.subList(1, hops.size()), attempt)
                    : Future.failedFuture(failure));
  }
}
