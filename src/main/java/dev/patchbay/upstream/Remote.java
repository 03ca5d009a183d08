package dev.patchbay.upstream;

import dev.patchbay.config.Target;
import dev.patchbay.net.Origin;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.netty.util.AsciiString;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.WebSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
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

  private final Origin origin;
  private final Target.Remote target;
  private final List<Map.Entry<AsciiString, AsciiString>> standingHeaders = new ArrayList<>();
  private URI url;
  private String path;

  Remote(Origin origin, Target.Remote target) {
    this.origin = origin;
    this.target = target;
    this.url = target.url();
    this.path = Origin.pathOf(url);
    MultiMap headers =
        HttpHeaders.headers().set("User-Agent", "patchbay/" + Profile.PATCHBAY_VERSION);
    if (url.getUserInfo() != null) {
      byte[] credentials = url.getUserInfo().getBytes(StandardCharsets.UTF_8);
      headers.set("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
    }
    target.headers().forEach(headers::set);
    for (Map.Entry<String, String> header : headers) {
      standingHeaders.add(
          Map.entry(AsciiString.cached(header.getKey()), AsciiString.cached(header.getValue())));
    }
  }

  /** Another URL that the server has named. */
  Remote at(String reference) {
    Remote other = new Remote(origin, target);
    other.url = url;
    other.path = path;
    other.moveTo(reference);
    return other;
  }

  private void moveTo(String reference) {
    URI next;
    try {
      // URI.resolve drops the last segment before a bare query, and mishandles an empty path.
      URI base = url.resolve("/").resolve(path);
      next = base.resolve(reference.startsWith("?") ? base.getRawPath() + reference : reference);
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
    url = next;
    path = Origin.pathOf(next);
  }

  /** One HTTP request. Its own headers are set after the operator's, and so win over them. */
  record Request(
      HttpMethod method, Consumer<MultiMap> headers, @Nullable Json body, Cancellation abort) {}

  Future<HttpClientResponse> send(Request request) {
    return send(request, MAX_REDIRECTS);
  }

  private Future<HttpClientResponse> send(Request request, int redirectsLeft) {
    return origin
        .request(request.method, path)
        .compose(outgoing -> transmit(request, outgoing), this::unreachable)
        .compose(response -> follow(request, response, redirectsLeft));
  }

  private Future<HttpClientResponse> transmit(Request request, HttpClientRequest outgoing) {
    // Failures surface through the response; without a handler, Vert.x would log them as well.
    outgoing.exceptionHandler(failure -> {});
    request.abort.onCancel(reason -> outgoing.reset());
    if (!request.abort.isCancelled()) {
      request.headers.accept(withStandingHeaders(outgoing.headers()));
      if (request.body == null) {
        outgoing.end();
      } else {
        outgoing.putHeader(HttpHeaders.CONTENT_TYPE, McpHeaders.JSON);
        Framing.BODY.write(request.body, outgoing::end);
      }
    }
    return outgoing.response();
  }

  private MultiMap withStandingHeaders(MultiMap headers) {
    for (Map.Entry<AsciiString, AsciiString> header : standingHeaders) {
      headers.add(header.getKey(), header.getValue());
    }
    return headers;
  }

  /** Only 307 and 308 say that a POST was not acted on, and may be repeated. */
  private Future<HttpClientResponse> follow(
      Request request, HttpClientResponse response, int redirectsLeft) {
    int status = response.statusCode();
    boolean repeat = status == 307 || status == 308 || (status / 100 == 3 && request.body == null);
    String location = repeat ? response.getHeader(HttpHeaders.LOCATION) : null;
    if (location == null || redirectsLeft == 0) {
      return Future.succeededFuture(response);
    }
    response.exceptionHandler(failure -> {});
    Remote next = at(location);
    // A missing slash is the usual cause, and would otherwise double every request.
    if (request.body != null
        && (status == 308 || next.path.replaceFirst("/(\\?|$)", "$1").equals(path))) {
      moveTo(location);
    }
    return next.send(request, redirectsLeft - 1);
  }

  Future<WebSocket> openWebSocket(int maxFrameBytes) {
    return origin.webSocket(path, withStandingHeaders(HttpHeaders.headers()), "mcp", maxFrameBytes);
  }

  <T> Future<T> unreachable(Throwable cause) {
    String proxy = origin.proxyAddress();
    String way =
        proxy == null ? "" : " through the proxy " + proxy + " (HTTP_PROXY or HTTPS_PROXY)";
    return Future.failedFuture(ServerFailure.unreachable(target.label() + way, cause));
  }
}
