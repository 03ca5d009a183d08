package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.RpcException;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps out web pages that are not allowed in, and names that were rebound to this machine. */
final class Gatekeeper {
  private static final Pattern LOOPBACK =
      Pattern.compile(
          "(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);

  private final Gateway gateway;
  private final boolean onLoopback;
  private String lastLoopbackHost = "localhost";

  Gatekeeper(Gateway gateway, Door door) {
    this.onLoopback = door.address().getAddress().isLoopbackAddress();
    this.gateway = gateway;
  }

  /** Checks Host and Origin, and adds the CORS headers for an origin that is allowed. */
  void checkAddress(HttpServerRequest request, HttpReply reply) {
    if (!acceptsHost(request)) {
      throw RpcException.forbidden(
          "The Host header must name this machine, as localhost or 127.0.0.1, or be that of \"publicUrl\".");
    }
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null && !isOwn(origin, request)) {
      allowCrossOrigin(origin, request, reply);
    }
  }

  /** Beyond loopback the machine's names are not known, and every client needs a key anyway. */
  boolean acceptsHost(HttpServerRequest request) {
    String host = Objects.requireNonNullElse(request.getHeader(HttpHeaders.HOST), "");
    if (host.equals(lastLoopbackHost) || LOOPBACK.matcher(host).matches()) {
      lastLoopbackHost = host;
      return true;
    }
    URI publicUrl = publicUrl();
    if (publicUrl == null) {
      return !onLoopback;
    }
    // An address cannot be rebound, and is what a load balancer's health check sends.
    String name = host.replaceFirst(":\\d+$", "");
    return name.equalsIgnoreCase(publicUrl.getHost())
        || NetUtil.createByteArrayFromIpAddressString(name) != null;
  }

  private boolean isOwn(String origin, HttpServerRequest request) {
    URI publicUrl = publicUrl();
    String scheme = request.scheme() + "://";
    return (publicUrl != null
            && origin.equalsIgnoreCase(publicUrl.getScheme() + "://" + publicUrl.getRawAuthority()))
        || (origin.startsWith(scheme)
            && origin.endsWith(":" + request.localAddress().port())
            && LOOPBACK.matcher(origin.substring(scheme.length())).matches());
  }

  private @Nullable URI publicUrl() {
    return gateway.config().settings().hosting().publicUrl();
  }

  private void allowCrossOrigin(String origin, HttpServerRequest request, HttpReply reply) {
    List<String> allowed = gateway.config().settings().hosting().allowedOrigins();
    if (!allowed.contains(origin) && !allowed.contains("*")) {
      throw RpcException.forbidden(
          "The Origin " + origin + " is not allowed. Add it to \"allowedOrigins\".");
    }
    reply
        .header(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
        .header(
            HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS,
            "Mcp-Session-Id, Retry-After, WWW-Authenticate")
        .header(HttpHeaders.VARY, "Origin");
    if (request.method().equals(HttpMethod.OPTIONS)) {
      String wanted = request.getHeader(HttpHeaders.ACCESS_CONTROL_REQUEST_HEADERS);
      reply
          .header(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE")
          .header(HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS, Objects.requireNonNullElse(wanted, "*"))
          .header(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "600");
    }
  }

  /**
   * Patchbay's own URL. Of the Host header it takes only a name for loopback, as a client may claim
   * anything there.
   */
  String baseUrl(HttpServerRequest request) {
    Optional<String> published = gateway.config().settings().hosting().publicBase();
    if (published.isPresent()) {
      return published.get();
    }
    Matcher host =
        LOOPBACK.matcher(Objects.requireNonNullElse(request.getHeader(HttpHeaders.HOST), ""));
    return request.scheme()
        + "://"
        + (host.matches() ? host.group(1).toLowerCase(Locale.ROOT) : "127.0.0.1")
        + ":"
        + request.localAddress().port();
  }
}
