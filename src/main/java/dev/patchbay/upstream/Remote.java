package dev.patchbay.upstream;

import dev.patchbay.config.Target;
import dev.patchbay.io.Futures;
import dev.patchbay.net.Origin;
import dev.patchbay.net.Request;
import dev.patchbay.net.Response;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.UpgradeRejectedException;
import io.vertx.core.http.WebSocket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One URL of a remote server. Requests carry the operator's headers, and stay within its origin.
 */
final class Remote {
  static final AsciiString ACCEPT_BOTH = AsciiString.cached("application/json, text/event-stream");

  private static final int MAX_REDIRECTS = 5;

  /** Enough for a refresh, then a sign-in, then one for more scope. */
  private static final int MAX_RENEWALS = 3;

  private final Origin origin;
  private final Target.Remote target;
  private final @Nullable Credentials credentials;
  private final List<Map.Entry<AsciiString, AsciiString>> standingHeaders = new ArrayList<>();
  private URI url;
  private String path;

  Remote(Origin origin, Target.Remote target, @Nullable Credentials credentials) {
    this.credentials = credentials;
    this.origin = origin;
    this.target = target;
    this.url = target.url();
    this.path = Origin.pathOf(url);
    MultiMap headers =
        HttpHeaders.headers().set("User-Agent", "patchbay/" + Profile.PATCHBAY_VERSION);
    if (url.getUserInfo() != null) {
      headers.set("Authorization", Origin.basicAuth(url.getUserInfo()));
    }
    target.headers().forEach(headers::set);
    for (Map.Entry<String, String> header : headers) {
      standingHeaders.add(
          Map.entry(AsciiString.cached(header.getKey()), AsciiString.cached(header.getValue())));
    }
  }

  /** Another URL that the server has named. */
  Remote at(String reference) {
    Remote other = new Remote(origin, target, credentials);
    other.url = url;
    other.path = path;
    other.moveTo(reference);
    return other;
  }

  private void moveTo(String reference) {
    URI next;
    try {
      next = Origin.resolve(url, reference);
    } catch (IllegalArgumentException e) {
      throw new ServerFailure(Kind.UNREACHABLE, "points to a URL that is malformed.");
    }
    if (!origin.contains(next)) {
      throw new ServerFailure(
          Kind.UNREACHABLE,
          "points to another origin, "
              + (next.getScheme() + "://" + next.getHost())
              + (next.getPort() < 0 ? "" : ":" + next.getPort())
              + ", where its credentials must not go. If you trust that one, use it as the \"url\".");
    }
    url = URI.create(next.toASCIIString());
    path = Origin.pathOf(url);
  }

  /**
   * One HTTP request to make. Its own headers are set after the operator's, and so win over them.
   */
  record Order(
      HttpMethod method, Consumer<MultiMap> headers, @Nullable Json body, Cancellation abort) {}

  Future<Response> send(Order order) {
    return credentials == null
        ? send(order, Map.of(), MAX_REDIRECTS)
        : signedIn(credentials, order, MAX_RENEWALS);
  }

  /** Saying goodbye is not worth a sign-in. */
  private Future<Response> signedIn(Credentials source, Order order, int renewalsLeft) {
    return Futures.then(
        source.headers().recover(Remote::signedOut),
        sent ->
            send(order, sent, MAX_REDIRECTS)
                .compose(
                    response -> {
                      Challenge challenge =
                          response.status() < 400
                              ? null
                              : Challenge.of(
                                  response.status(), response.header("WWW-Authenticate"));
                      if (challenge == null
                          || renewalsLeft == 0
                          || order.method.equals(HttpMethod.DELETE)) {
                        return Future.succeededFuture(response);
                      }
                      return source
                          .refused(challenge, sent)
                          .compose(
                              renewed -> signedIn(source, order, renewalsLeft - 1),
                              Remote::signedOut);
                    }));
  }

  private static <T> Future<T> signedOut(Throwable cause) {
    return Future.failedFuture(
        new ServerFailure(Kind.SIGNED_OUT, String.valueOf(cause.getMessage())));
  }

  private Future<Response> send(Order order, Map<String, String> signature, int redirectsLeft) {
    return Futures.then(
            origin.request(path).recover(this::unreachable),
            outgoing -> transmit(order, signature, outgoing))
        .compose(response -> follow(order, signature, response, redirectsLeft));
  }

  private Future<Response> transmit(Order order, Map<String, String> signature, Request outgoing) {
    order.abort.onCancel(reason -> outgoing.abort());
    if (order.abort.isCancelled()) {
      return Future.failedFuture("the request was abandoned");
    }
    try {
      order.headers.accept(withStandingHeaders(outgoing.headers(), signature));
    } catch (RuntimeException e) {
      order.abort.cancel("no headers");
      throw e;
    }
    if (order.body == null) {
      return outgoing.send(order.method, 0, none -> {});
    }
    outgoing.headers().set(HttpHeaders.CONTENT_TYPE, McpHeaders.JSON);
    return outgoing.send(order.method, order.body.size(), order.body::writeTo);
  }

  private MultiMap withStandingHeaders(MultiMap headers, Map<String, String> signature) {
    for (Map.Entry<AsciiString, AsciiString> header : standingHeaders) {
      headers.set(header.getKey(), header.getValue());
    }
    signature.forEach(headers::set);
    return headers;
  }

  /** Only 307 and 308 say that a POST was not acted on, and may be repeated. */
  private Future<Response> follow(
      Order order, Map<String, String> signature, Response response, int redirectsLeft) {
    int status = response.status();
    boolean repeat = status == 307 || status == 308 || (status / 100 == 3 && order.body == null);
    String location = repeat ? response.header(HttpHeaders.LOCATION) : null;
    if (location == null || redirectsLeft == 0) {
      return Future.succeededFuture(response);
    }

    Remote next = at(location);
    // A missing slash is the usual cause, and would otherwise double every request.
    if (order.body != null
        && (status == 308 || next.path.replaceFirst("/(\\?|$)", "$1").equals(path))) {
      moveTo(location);
    }
    return next.send(order, signature, redirectsLeft - 1);
  }

  Future<WebSocket> openWebSocket(int maxFrameBytes) {
    return openWebSocket(maxFrameBytes, MAX_RENEWALS);
  }

  private Future<WebSocket> openWebSocket(int maxFrameBytes, int renewalsLeft) {
    Credentials source = credentials;
    Future<Map<String, String>> signature =
        source == null ? Future.succeededFuture(Map.of()) : source.headers();
    return signature.compose(
        sent ->
            origin
                .webSocket(
                    path, withStandingHeaders(HttpHeaders.headers(), sent), "mcp", maxFrameBytes)
                .recover(
                    failure -> {
                      Challenge challenge =
                          failure instanceof UpgradeRejectedException rejected
                              ? Challenge.of(
                                  rejected.getStatus(),
                                  rejected.getHeaders().get("WWW-Authenticate"))
                              : null;
                      return source == null || challenge == null || renewalsLeft == 0
                          ? Future.failedFuture(failure)
                          : source
                              .refused(challenge, sent)
                              .compose(
                                  renewed -> openWebSocket(maxFrameBytes, renewalsLeft - 1),
                                  Remote::signedOut);
                    }),
        Remote::signedOut);
  }

  <T> Future<T> unreachable(Throwable cause) {
    String proxy = origin.proxyAddress();
    String way =
        proxy == null ? "" : " through the proxy " + proxy + " (HTTP_PROXY or HTTPS_PROXY)";
    return Future.failedFuture(ServerFailure.unreachable(target.label() + way, cause));
  }
}
