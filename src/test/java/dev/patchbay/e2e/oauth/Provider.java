package dev.patchbay.e2e.oauth;

import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * An authorization server under {@code /auth/v1}, with nothing at its root. It approves every
 * sign-in, and each refresh token works once.
 */
final class Provider extends Site {
  /** Every token begins with it. */
  static final String CANARY = "CANARY123";

  /** What a token is good for. */
  record Pass(String account, String scope, String resource, long expiresAt) {}

  final String issuer = origin() + "/auth/v1";
  final ObjectNode metadata =
      object("issuer", issuer, "code_challenge_methods_supported", List.of("S256"))
          .put("authorization_endpoint", issuer + "/authorize")
          .put("token_endpoint", issuer + "/token")
          .put("registration_endpoint", issuer + "/register");

  /** Added to the replies to registrations and token requests. */
  final ObjectNode extras = object();

  final List<Map<String, String>> signIns = new CopyOnWriteArrayList<>();
  final List<Map<String, String>> tokenRequests = new CopyOnWriteArrayList<>();
  final Map<String, Pass> accessTokens = new ConcurrentHashMap<>();
  private final Map<String, Pass> refreshTokens = new ConcurrentHashMap<>();

  volatile String account = "team";
  volatile int lifetimeSeconds = 3600;
  volatile boolean down;
  volatile Runnable beforeToken = () -> {};

  /** The "id:secret" that token requests must bear, or null to take public clients. */
  volatile String client;

  void revokeAll() {
    accessTokens.clear();
    refreshTokens.clear();
  }

  /** Of the token that lasts longest. */
  long millisLeft() {
    return accessTokens.values().stream().mapToLong(Pass::expiresAt).max().orElse(0)
        - System.currentTimeMillis();
  }

  @Override
  void answer(HttpExchange exchange) throws IOException {
    switch (exchange.getRequestURI().getPath()) {
      case "/.well-known/oauth-authorization-server/auth/v1" -> reply(exchange, 200, metadata);
      case "/auth/v1/register" ->
          reply(exchange, 201, object("client_id", "client-" + UUID.randomUUID()).setAll(extras));
      case "/auth/v1/authorize" ->
          authorize(exchange, form(exchange.getRequestURI().getRawQuery()));
      case "/auth/v1/token" ->
          token(exchange, form(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      default -> reply(exchange, 404, object());
    }
  }

  private void authorize(HttpExchange exchange, Map<String, String> query) throws IOException {
    signIns.add(query);
    String redirect =
        "%s?code=%d&state=%s&iss=%s"
            .formatted(
                query.get("redirect_uri"),
                signIns.indexOf(query),
                query.get("state"),
                URLEncoder.encode(issuer, UTF_8));
    exchange.getResponseHeaders().set("Location", redirect);
    reply(exchange, 302, object());
  }

  private void token(HttpExchange exchange, Map<String, String> form) throws IOException {
    tokenRequests.add(form);
    beforeToken.run();
    String sentClient = basicCredentials(exchange);
    if (down) {
      reply(exchange, 503, object("error", "temporarily_unavailable"));
    } else if (!Objects.equals(client, sentClient)) {
      reply(
          exchange,
          401,
          object("error", "invalid_client", "error_description", "not " + sentClient));
    } else {
      issue(exchange, passFor(form));
    }
  }

  private Pass passFor(Map<String, String> form) {
    if (form.get("grant_type").equals("refresh_token")) {
      return refreshTokens.remove(form.get("refresh_token"));
    }
    Map<String, String> asked = form;
    if (form.get("grant_type").equals("authorization_code")) {
      asked = signIns.get(Integer.parseInt(form.get("code")));
      if (!challengeOf(form.get("code_verifier")).equals(asked.get("code_challenge"))) {
        return null;
      }
    }
    return new Pass(account, asked.getOrDefault("scope", ""), form.get("resource"), 0);
  }

  private void issue(HttpExchange exchange, Pass pass) throws IOException {
    if (pass == null) {
      reply(exchange, 400, object("error", "invalid_grant"));
      return;
    }
    String access = CANARY + UUID.randomUUID();
    String refresh = CANARY + UUID.randomUUID();
    long end = System.currentTimeMillis() + lifetimeSeconds * 1000L;
    accessTokens.put(access, new Pass(pass.account, pass.scope, pass.resource, end));
    refreshTokens.put(refresh, pass);
    ObjectNode tokens =
        object("access_token", access, "refresh_token", refresh, "token_type", "Bearer");
    reply(exchange, 200, tokens.put("expires_in", lifetimeSeconds).setAll(extras));
  }
}
