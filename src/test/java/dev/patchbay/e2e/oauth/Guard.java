package dev.patchbay.e2e.oauth;

import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.patchbay.testing.Mock;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A server that needs a provider's token or an API key, and passes each account on to its mock. */
final class Guard extends Site {
  final String url = origin() + "/team/mcp";
  final Provider provider;
  final ObjectNode metadata;
  final AtomicInteger refusals = new AtomicInteger();

  /** Accounts, by the key in X-API-Key or Authorization. */
  final Map<String, String> apiKeys = new ConcurrentHashMap<>();

  volatile String metadataUrl = origin() + "/about/team";

  /** The scope that a request needs, by its body; null for none. */
  volatile Function<String, String> scopeFor = body -> null;

  private final Function<String, Mock> mockOfAccount;

  Guard(Provider provider, Function<String, Mock> mockOfAccount) {
    this.provider = provider;
    this.mockOfAccount = mockOfAccount;
    metadata =
        object(
            "resource",
            url,
            "authorization_servers",
            List.of(provider.issuer),
            "scopes_supported",
            List.of("read"));
  }

  /** An entry for it, with more settings as keys and values in turn. */
  ObjectNode entry(Object... settings) {
    return object("url", url).setAll(object(settings));
  }

  @Override
  void answer(HttpExchange exchange) throws IOException, InterruptedException {
    String path = exchange.getRequestURI().getPath();
    if (!path.endsWith("/mcp") || path.startsWith("/.well-known")) {
      reply(exchange, path.equals("/about/team") ? 200 : 404, metadata);
      return;
    }
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Provider.Pass pass = passOf(exchange);
    String scope = scopeFor.apply(body);
    if (pass == null
        || pass.expiresAt() < System.currentTimeMillis()
        || !pass.resource().equals(url)) {
      refuse(exchange, 401, "");
    } else if (scope != null && !List.of(pass.scope().split(" ")).contains(scope)) {
      refuse(exchange, 403, ", error=\"insufficient_scope\", scope=\"" + scope + "\"");
    } else {
      forward(exchange, body, mockOfAccount.apply(pass.account()));
    }
  }

  private Provider.Pass passOf(HttpExchange exchange) {
    String header = Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "");
    String secret =
        Objects.toString(
            exchange.getRequestHeaders().getFirst("X-API-Key"), header.replace("Bearer ", ""));
    return apiKeys.containsKey(secret)
        ? new Provider.Pass(apiKeys.get(secret), "", url, Long.MAX_VALUE)
        : provider.accessTokens.get(secret);
  }

  /** Like a careless server, it repeats what it was sent. */
  private void refuse(HttpExchange exchange, int status, String more) throws IOException {
    refusals.incrementAndGet();
    exchange
        .getResponseHeaders()
        .set("WWW-Authenticate", "Bearer resource_metadata=\"" + metadataUrl + "\"" + more);
    reply(exchange, status, object("refused", exchange.getRequestHeaders()));
  }

  private static void forward(HttpExchange exchange, String body, Mock mock)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(mock.url()))
            .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body));
    exchange
        .getRequestHeaders()
        .forEach(
            (name, values) -> {
              if (name.matches("(?i)accept|content-type|mcp-.*")) {
                request.header(name, values.get(0));
              }
            });
    HttpResponse<InputStream> response =
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    for (String name : List.of("Content-Type", "Mcp-Session-Id")) {
      response
          .headers()
          .firstValue(name)
          .ifPresent(value -> exchange.getResponseHeaders().set(name, value));
    }
    exchange.sendResponseHeaders(response.statusCode(), 0);
    try (InputStream in = response.body()) {
      exchange.getResponseBody().flush();
      byte[] chunk = new byte[8192];
      for (int size = in.read(chunk); size >= 0; size = in.read(chunk)) {
        exchange.getResponseBody().write(chunk, 0, size);
        exchange.getResponseBody().flush();
      }
    }
  }
}
