package dev.patchbay.e2e.search;

import static dev.patchbay.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.patchbay.testing.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An embedding API for which a text is about cats, about other things, or about both. */
final class FakeEndpoint implements AutoCloseable {
  static final String KEY = "sk-not-for-logs";

  final List<String> texts = new CopyOnWriteArrayList<>();
  volatile int status = 200;

  /** Leaves requests unanswered. */
  volatile boolean stalled;

  /** Gives vectors of another size. */
  volatile boolean widened;

  private final HttpServer server;

  FakeEndpoint() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/embeddings", this::answer);
    server.start();
  }

  JsonNode settings(String model) {
    String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    return object("url", url, "model", model, "apiKey", KEY);
  }

  private List<Integer> vectorOf(String text) {
    int cat = text.matches("(?s).*(cat|feline).*") ? 1 : 0;
    int other = cat == 0 || text.contains("other") ? 1 : 0;
    return widened ? List.of(cat, other, 0) : List.of(cat, other);
  }

  private void answer(HttpExchange exchange) throws IOException {
    boolean answers = !stalled;
    String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    List<JsonNode> data = new ArrayList<>();
    for (JsonNode input : Json.parse(body).get("input")) {
      texts.add(input.asText());
      data.add(object("index", data.size(), "embedding", vectorOf(input.asText())));
    }
    if (answers) {
      boolean known =
          ("Bearer " + KEY).equals(exchange.getRequestHeaders().getFirst("Authorization"));
      byte[] reply = object("data", data, "key", KEY).toString().getBytes(StandardCharsets.UTF_8);
      exchange.sendResponseHeaders(known ? status : 401, reply.length);
      exchange.getResponseBody().write(reply);
      exchange.close();
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
