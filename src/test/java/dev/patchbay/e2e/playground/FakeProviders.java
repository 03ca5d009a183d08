package dev.patchbay.e2e.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Every kind of provider on one loopback port, each below its own path and with its own key. */
final class FakeProviders implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Model> models = new ConcurrentHashMap<>();
  final AtomicInteger requests = new AtomicInteger();

  FakeProviders(Sandbox sandbox) {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (Api api : Api.values()) {
      server.createContext("/" + api.id() + "/", exchange -> serve(api, exchange));
    }
    server.setExecutor(threads);
    server.start();
    sandbox.own(this);
  }

  String url(Api api) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + api.id() + api.version;
  }

  /** Adds each kind to the admin's workspace. */
  void addAll(Visitor admin) {
    for (Api api : Api.values()) {
      Chat.accepted(add(admin, api));
    }
  }

  /** More fields, as names and values in turn, take the place of the usual ones. */
  Exchange add(Visitor admin, Api api, String... fields) {
    return admin.post(
        "/playground/providers",
        Stream.concat(
                Stream.of(fields), Stream.of("kind", api.id(), "url", url(api), "key", api.key()))
            .toArray(String[]::new));
  }

  Model model(Api api, Says... script) {
    return model(api, "model-" + models.size(), script);
  }

  Model model(Api api, String name, Says... script) {
    Model model = new Model(api, name, List.of(script));
    models.put(model.choice(), model);
    return model;
  }

  private void serve(Api api, HttpExchange exchange) throws IOException {
    int number = requests.incrementAndGet();
    URI url = exchange.getRequestURI();
    JsonNode request = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    Model model =
        models.get(
            api.label
                + "/"
                + api.format.modelOf(
                    url.getPath() + (url.getQuery() == null ? "" : "?" + url.getQuery()), request));
    String key = api.format.keyIn(exchange);
    if (!api.key().equals(key)) {
      refuse(exchange, api, 401, "Incorrect API key provided: " + key);
    } else if (url.getPath().endsWith(api.version + "/models")) {
      send(
          exchange,
          200,
          api.format.list(
              models.values().stream()
                  .filter(each -> each.api == api)
                  .map(each -> each.name)
                  .toList()));
    } else if (model == null) {
      refuse(exchange, api, 404, "The model does not exist.");
    } else {
      try {
        api.format.check(request);
        answer(exchange, model, model.replyTo(request), number);
      } catch (AssertionError invalid) {
        refuse(exchange, api, 400, invalid.getMessage());
      } catch (InterruptedException closing) {
        exchange.close();
      }
    }
  }

  private static void answer(HttpExchange exchange, Model model, Says reply, int number)
      throws IOException, InterruptedException {
    Format format = model.api.format;
    if (reply.status() != 200) {
      exchange.getResponseHeaders().set("Retry-After", "7");
      refuse(exchange, model.api, reply.status(), reply.text());
      return;
    }
    exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
    exchange.sendResponseHeaders(200, 0);
    write(exchange, format.opening(reply, number));
    switch (reply.ending()) {
      case WHOLE, OUT_OF_TOKENS -> write(exchange, format.closing(reply));
      case CUT -> {}
      case DROPPED -> throw new IOException("The server closes the connection on this");
      case ERROR_EVENT -> write(exchange, List.of(format.errorEvent("Overloaded")));
      case SILENT -> model.released.await();
      case HELD -> {
        hold(exchange, model);
        write(exchange, format.closing(reply));
      }
    }
    exchange.close();
  }

  private static void hold(HttpExchange exchange, Model model)
      throws IOException, InterruptedException {
    try {
      while (!model.released.await(20, TimeUnit.MILLISECONDS)) {
        write(exchange, List.of(": working\n\n"));
      }
    } catch (IOException left) {
      model.wasLeft = true;
      throw left;
    }
  }

  private static void write(HttpExchange exchange, List<String> events) throws IOException {
    for (String event : events) {
      exchange.getResponseBody().write(event.getBytes(UTF_8));
      exchange.getResponseBody().flush();
    }
  }

  private static void refuse(HttpExchange exchange, Api api, int status, String message)
      throws IOException {
    send(exchange, status, api.format.error(status, message));
  }

  private static void send(HttpExchange exchange, int status, JsonNode body) throws IOException {
    byte[] bytes = body.toString().getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.close();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
