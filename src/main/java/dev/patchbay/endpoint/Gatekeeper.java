package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.RpcException;
import io.netty.util.AsciiString;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps out whoever is not on this machine: web pages, rebound DNS names and proxied requests. */
final class Gatekeeper {
  private static final Pattern LOOPBACK =
      Pattern.compile(
          "(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);
  private static final List<AsciiString> FORWARDING_HEADERS =
      Stream.of(
              "Forwarded",
              "X-Forwarded-For",
              "X-Forwarded-Host",
              "X-Forwarded-Proto",
              "X-Real-IP",
              "Via")
          .map(AsciiString::cached)
          .toList();

  private final Gateway gateway;
  private String lastGoodHost = "localhost";

  Gatekeeper(Gateway gateway) {
    this.gateway = gateway;
  }

  /** Checks Host and Origin, and adds the CORS headers for an origin that is allowed. */
  void checkAddress(HttpServerRequest request, HttpReply reply) {
    String host = Objects.requireNonNullElse(request.getHeader(HttpHeaders.HOST), "");
    if (!host.equals(lastGoodHost) && !LOOPBACK.matcher(host).matches()) {
      throw forbidden("The Host header must name this machine, as localhost or 127.0.0.1.");
    }
    lastGoodHost = host;
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null && !isOwn(origin, request)) {
      allowCrossOrigin(origin, request, reply);
    }
  }

  private static boolean isOwn(String origin, HttpServerRequest request) {
    return origin.startsWith("http://")
        && origin.endsWith(":" + request.localAddress().port())
        && LOOPBACK.matcher(origin.substring("http://".length())).matches();
  }

  private void allowCrossOrigin(String origin, HttpServerRequest request, HttpReply reply) {
    List<String> allowed = gateway.config().settings().hosting().allowedOrigins();
    if (!allowed.contains(origin) && !allowed.contains("*")) {
      throw forbidden("The Origin " + origin + " is not allowed. Add it to \"allowedOrigins\".");
    }
    reply
        .header(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
        .header(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "Mcp-Session-Id, Retry-After")
        .header(HttpHeaders.VARY, "Origin");
    if (request.method().equals(HttpMethod.OPTIONS)) {
      String wanted = request.getHeader(HttpHeaders.ACCESS_CONTROL_REQUEST_HEADERS);
      reply
          .header(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE")
          .header(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, Objects.requireNonNullElse(wanted, "*"))
          .header(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "600");
    }
  }

  /** A request that a proxy passed on may come from anywhere, and no key vouches for it. */
  void checkNotForwarded(MultiMap headers) {
    for (AsciiString name : FORWARDING_HEADERS) {
      if (headers.contains(name)) {
        throw forbidden("Only clients on this machine are served, and " + name + " shows a proxy.");
      }
    }
  }

  static RpcException forbidden(String reason) {
    return RpcException.invalidRequest(reason).status(403);
  }
}
