package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import io.netty.util.AsciiString;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides who an HTTP client is, and whether it is served. */
record Admission(Gateway gateway, Door door) {
  private static final String BEARER = "Bearer ";

  /** A brace and a quote, in Base64. */
  private static final String JWT_START = "eyJ";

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

  static RpcException keyNeeded() {
    return RpcException.unauthorized("A key is needed. Send it as 'Authorization: Bearer KEY'.");
  }

  private static RpcException invalidKey() {
    return RpcException.unauthorized("The key or token is unknown, revoked or expired.");
  }

  /**
   * While no key is needed, a token that is not Patchbay's is taken to be meant for something else.
   */
  Future<Identity> admit(MultiMap headers, @Nullable String workspace, Supplier<String> baseUrl) {
    return identify(headers, workspace, baseUrl).map(client -> checked(client, workspace));
  }

  private Future<Identity> identify(
      MultiMap headers, @Nullable String workspace, Supplier<String> baseUrl) {
    String header = headers.get(HttpHeaders.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return withoutKey(headers);
    }
    String token = header.substring(BEARER.length()).strip();
    if (token.startsWith(JWT_START) && door.tokens().isInUse()) {
      return door.tokens().identify(new Bearer(token, workspace, baseUrl));
    }
    return door.access()
        .identify(token)
        .compose(
            found -> {
              if (found.isPresent()) {
                return Future.succeededFuture(found.get());
              }
              return needsKey() || door.access().isOwnKind(token)
                  ? Future.failedFuture(invalidKey())
                  : withoutKey(headers);
            });
  }

  private Future<Identity> withoutKey(MultiMap headers) {
    if (needsKey()) {
      return door.listsArePublic()
          ? Future.succeededFuture(Identity.PUBLIC)
          : Future.failedFuture(door.access().outage().orElseGet(Admission::keyNeeded));
    }
    // A request that a proxy passed on may come from anywhere.
    for (AsciiString name : FORWARDING_HEADERS) {
      if (headers.contains(name)) {
        return Future.failedFuture(
            RpcException.forbidden(
                "Without a key, only clients on this machine are served, and "
                    + name
                    + " shows a proxy."));
      }
    }
    return Future.succeededFuture(Identity.LOCAL);
  }

  private boolean needsKey() {
    return door.requiresKey()
        || door.access().hasCredentials()
        || door.tokens().isInUse()
        || gateway.config().settings().hosting().publicUrl() != null;
  }

  /** A bridge has one workspace, and cannot hold a client to some of its server's tools. */
  private Identity checked(Identity client, @Nullable String namedWorkspace) {
    String active = gateway.config().activeWorkspace();
    String own = Objects.requireNonNullElse(client.workspace(), active);
    if (namedWorkspace != null && !own.equals(namedWorkspace)) {
      throw RpcException.forbidden(
          client.workspace() == null
              ? "Only the active workspace is served, at /w/"
                  + own
                  + "/mcp. Another needs a key of its own."
              : "This key is for the workspace at /w/" + own + "/mcp.");
    }
    if (gateway.isBridge() && (client.isRestricted() || !own.equals(active))) {
      throw RpcException.forbidden(
          "A bridge serves only those who may use every tool of the workspace '" + active + "'.");
    }
    return client;
  }

  /** For a client that was let in, and no longer is. */
  RpcException dismissal() {
    return door.access().outage().orElseGet(Admission::invalidKey);
  }

  boolean stillAdmits(Identity client) {
    if (door.tokens().gave(client)) {
      return door.tokens().stillAdmits(client);
    }
    return client.isAuthenticated()
        ? door.access().stillAdmits(client)
        : client.isPublic() || !needsKey();
  }
}
