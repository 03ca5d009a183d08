package dev.patchbay.e2e.hosted;

import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The plugged.in App's routes on loopback. It demands the key, and notes every request. */
final class MockApp implements AutoCloseable {
  static final String KEY = "pg_in_" + "k".repeat(64);
  static final String SERVERS = "GET /api/mcp-servers";
  static final String ACTIVITY = "POST /api/notifications/mcp-activity";

  /** The route is the method and the path. */
  record Received(String route, String query, JsonNode body) {}

  private record Reply(int status, Object body) {}

  private final Sandbox sandbox;
  private final HttpServer server;
  private final Map<String, Reply> replies = new ConcurrentHashMap<>();
  private final List<Received> received = new CopyOnWriteArrayList<>();

  MockApp(Sandbox sandbox, JsonNode... servers) {
    this.sandbox = sandbox;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    setServers(servers);
    answer(ACTIVITY, 200, json("{'success':true}"));
    server.createContext("/", this::serve);
    server.start();
    sandbox.own(this);
  }

  /** The App's record of a mock, with more fields as keys and values in turn. */
  static ObjectNode recordOf(Mock server, Object... more) {
    ObjectNode record = object("uuid", "uuid-of-" + server.name(), "name", server.name());
    record.setAll(server.entry());
    if (record.has("url")) {
      // The App's own host is trusted, and the same machine by its address is not.
      record
          .put("type", "STREAMABLE_HTTP")
          .put("url", server.url().replace("127.0.0.1", "localhost"));
    } else {
      record.put("command", "node");
    }
    return record.setAll(object(more));
  }

  String url() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  /** Patchbay with this App's address, which no test may leave out, and its key. */
  Launch patchbay() {
    return sandbox.patchbay().env("PLUGGEDIN_API_BASE_URL", url()).env("PLUGGEDIN_API_KEY", KEY);
  }

  void setServers(JsonNode... servers) {
    answer(SERVERS, 200, Json.tree(servers));
  }

  void answer(String route, int status, Object body) {
    replies.put(route, new Reply(status, body));
  }

  List<Received> received() {
    return List.copyOf(received);
  }

  List<Received> received(String route) {
    return received.stream().filter(request -> request.route.equals(route)).toList();
  }

  Received last(String route) {
    List<Received> requests = received(route);
    assertThat(requests).as("requests to %s", route).isNotEmpty();
    return requests.get(requests.size() - 1);
  }

  private void serve(HttpExchange exchange) throws IOException {
    URI url = exchange.getRequestURI();
    String route = exchange.getRequestMethod() + " " + url.getRawPath();
    Reply reply =
        ("Bearer " + KEY).equals(exchange.getRequestHeaders().getFirst("Authorization"))
            ? replies.getOrDefault(route, new Reply(404, object("error", "Not found")))
            : new Reply(401, object("error", "Unauthorized"));
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    received.add(new Received(route, url.getRawQuery(), Json.parse(body)));
    byte[] bytes = reply.body.toString().getBytes(UTF_8);
    exchange
        .getResponseHeaders()
        .set("Content-Type", reply.body instanceof JsonNode ? "application/json" : "text/plain");
    exchange.sendResponseHeaders(reply.status, bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
