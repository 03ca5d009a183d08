package dev.patchbay.e2e.registry;

import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reading half of the registry API, on loopback, with two entries to a page. */
final class MockRegistry implements AutoCloseable {
  private static final String OFFICIAL = "io.modelcontextprotocol.registry/official";
  private static final String CURSOR = "after a/b+c&";

  private final HttpServer server;
  private final List<JsonNode> entries = new CopyOnWriteArrayList<>();
  volatile String token;
  volatile String fixedReply;

  MockRegistry() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v0.1/servers", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** A later version of a name is the latest. */
  MockRegistry publish(String name, String version, String status, String otherKeys) {
    ObjectNode entry = object("name", name, "version", version);
    entry.setAll((ObjectNode) json("{" + otherKeys + "}"));
    JsonNode official = object("status", status, "statusMessage", "See the notes.");
    entries.add(object("server", entry, "_meta", object(OFFICIAL, official)));
    return this;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String[] path = exchange.getRequestURI().getRawPath().split("/", -1);
    Object body =
        path.length > 3 ? find(decode(path[3]), decode(path[5])) : page(exchange.getRequestURI());
    boolean refused =
        token != null
            && !("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"));
    byte[] bytes = String.valueOf(body).getBytes(StandardCharsets.UTF_8);
    exchange.sendResponseHeaders(refused ? 401 : body == null ? 404 : 200, bytes.length);
    try (exchange) {
      exchange.getResponseBody().write(bytes);
    }
  }

  private JsonNode find(String name, String version) {
    return entries.stream()
        .filter(entry -> entry.at("/server/name").asText().equals(name))
        .filter(e -> version.equals("latest") || e.at("/server/version").asText().equals(version))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  private Object page(URI request) {
    if (fixedReply != null) {
      return fixedReply;
    }
    Map<String, String> query =
        Stream.of(request.getRawQuery().split("&", -1))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> decode(pair[1])));
    List<JsonNode> matches =
        entries.stream()
            .filter(e -> e.at("/server/name").asText().contains(query.getOrDefault("search", "")))
            .filter(
                e ->
                    !query.containsKey("version")
                        || e.equals(find(e.at("/server/name").asText(), query.get("version"))))
            .toList();
    int from = Integer.parseInt(query.getOrDefault("cursor", "0").replace(CURSOR, ""));
    int to = Math.min(from + 2, matches.size());
    JsonNode metadata = object("nextCursor", to < matches.size() ? CURSOR + to : null);
    return object("servers", matches.subList(from, to), "metadata", metadata);
  }

  private static String decode(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
