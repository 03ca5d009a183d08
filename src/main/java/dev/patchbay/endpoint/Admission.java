package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import io.netty.util.AsciiString;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Decides who an HTTP client is, and whether it is served. */
record Admission(Gateway gateway, Door door) {
  private static final String BEARER = "Bearer ";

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
    return unauthorized("A key is needed. Send it as 'Authorization: Bearer KEY'.");
  }

  static RpcException invalidKey() {
    return unauthorized("The key is unknown, revoked or expired.");
  }

  private static RpcException unauthorized(String reason) {
    return new RpcException(ErrorCode.UNAUTHORIZED, reason).status(401);
  }

  /**
   * While no key is needed, a token that is not Patchbay's is taken to be meant for something else.
   */
  Future<Identity> admit(MultiMap headers) {
    String header = headers.get(HttpHeaders.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return withoutKey(headers);
    }
    String token = header.substring(BEARER.length()).strip();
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
          : Future.failedFuture(keyNeeded());
    }
    // A request that a proxy passed on may come from anywhere.
    for (AsciiString name : FORWARDING_HEADERS) {
      if (headers.contains(name)) {
        return Future.failedFuture(
            Gatekeeper.forbidden(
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
        || gateway.config().settings().hosting().publicUrl() != null;
  }

  /** Refuses a client that names a workspace other than its own. */
  void checkWorkspace(Identity client, String named) {
    String own = Objects.requireNonNullElse(client.workspace(), gateway.config().activeWorkspace());
    if (!own.equals(named)) {
      throw Gatekeeper.forbidden(
          client.workspace() == null
              ? "Only the active workspace is served, at /w/"
                  + own
                  + "/mcp. Another needs a key of its own."
              : "This key is for the workspace at /w/" + own + "/mcp.");
    }
  }

  boolean stillAdmits(Identity client) {
    return client.isAuthenticated()
        ? door.access().stillAdmits(client)
        : client.isPublic() || !needsKey();
  }
}
