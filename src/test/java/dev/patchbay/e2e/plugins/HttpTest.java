package dev.patchbay.e2e.plugins;

import static dev.patchbay.e2e.plugins.Entries.config;
import static dev.patchbay.e2e.plugins.Entries.failure;
import static dev.patchbay.e2e.plugins.Entries.plugin;
import static dev.patchbay.e2e.plugins.Entries.success;
import static dev.patchbay.e2e.plugins.Entries.tool;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Sandbox.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Patchbay resolves names only by a hosts file, in which each leads to this test's own site. */
class HttpTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final List<String> requested = new CopyOnWriteArrayList<>();
  private static int port;
  private static Client listed;
  private static Client unlisted;

  @BeforeAll
  static void start() throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext("/", HttpTest::serve);
    site.start();
    sandbox.own(() -> site.stop(0));
    port = site.getAddress().getPort();

    ObjectNode http =
        plugin("http", tool("http_get", "maxBuffer", 1000), tool("http_post", "timeoutSeconds", 2));
    unlisted = connect(object("plugins", List.of(http), "allowHosts", List.of("other.test")));
    http.set("allowedDomains", Json.tree(List.of("API.test", "second.test")));
    listed = connect(object("plugins", List.of(http), "allowHosts", List.of("open.api.test")));
  }

  private static Client connect(JsonNode config) {
    Launch launch = sandbox.patchbay().config(config.toString());
    Path hosts =
        write(
            launch.folder().resolve("hosts"),
            "127.0.0.1 localhost api.test sub.api.test open.api.test second.test other.test notapi.test api.test.other.test\n");
    return launch
        .env("PATCHBAY_JAVA_OPTS", "-Djdk.net.hosts.file=" + hosts)
        .stdio()
        .connect(LEGACY);
  }

  private static void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requested.add(path);
    String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (path.matches("/30\\d")) {
      exchange.getResponseHeaders().set("Location", exchange.getRequestURI().getQuery());
      reply(exchange, Integer.parseInt(path.substring(1)), new byte[0]);
      return;
    }
    switch (path) {
      case "/silent" -> {}
      case "/absent" -> reply(exchange, 404, "nothing here".getBytes(UTF_8));
      case "/large" -> reply(exchange, 200, new byte[1001]);
      case "/binary" -> reply(exchange, 200, new byte[] {1, 0, 2});
      case "/latin" -> {
        exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=\"ISO-8859-1\"");
        reply(exchange, 200, "café".getBytes(StandardCharsets.ISO_8859_1));
      }
      default -> {
        ObjectNode seen = object("method", exchange.getRequestMethod(), "body", sent);
        List.of("Authorization", "Content-Type")
            .forEach(name -> seen.put(name, exchange.getRequestHeaders().getFirst(name)));
        reply(exchange, 200, seen.toString().getBytes(UTF_8));
      }
    }
  }

  private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body);
    }
  }

  private static String url(String host, String path) {
    return "http://" + host + ":" + port + path;
  }

  private static Message get(String path) {
    return listed.callTool(
        "http_get", "url", url("api.test", path), "headers", object("Authorization", "Bearer t"));
  }

  private static Message post(String path, Object body) {
    return listed.callTool("http_post", "url", url("api.test", path), "body", body);
  }

  /** What the site says that it was sent. */
  private static JsonNode seen(Message reply) {
    return Json.parse(Json.parse(success(reply)).get("body").asText());
  }

  @Test
  void headersAndBodiesArriveAsGiven() {
    assertThat(seen(get("/")).get("Authorization").asText()).isEqualTo("Bearer t");
    assertThat(seen(post("/", object("é", 1))))
        .isEqualTo(
            object(
                "method",
                "POST",
                "body",
                "{\"é\":1}",
                "Authorization",
                null,
                "Content-Type",
                "application/json"));
    Message form =
        listed.callTool(
            "http_post",
            "url",
            url("ann:pw@api.test", "/"),
            "body",
            "a=1",
            "headers",
            object("content-type", "text/x-form"));
    assertThat(seen(form))
        .isEqualTo(
            object(
                "method",
                "POST",
                "body",
                "a=1",
                "Authorization",
                "Basic YW5uOnB3",
                "Content-Type",
                "text/x-form"));
  }

  @Test
  void aReplyHasItsStatusAndItsTextInItsCharset() {
    assertThat(get("/absent").toolJson().get("status").asInt()).isEqualTo(404);
    assertThat(get("/latin").toolJson().get("body").asText()).isEqualTo("café");
    assertThat(get("/latin").toolJson().at("/headers/content-type").asText())
        .startsWith("text/plain");
    assertThat(get("/binary").toolJson().get("binaryBytes").asInt()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "other.test, allowedDomains", "notapi.test, allowedDomains",
        "api.test.other.test, allowedDomains",
    "api.test@other.test, allowedDomains", "127.0.0.1, allowedDomains",
        "sub.api.test, not a public address"
  })
  void aHostIsCheckedWhetherItIsAskedForOrRedirectedTo(String host, String reason) {
    String forbidden = url(host, "/forbidden");

    assertThat(failure(listed.callTool("http_get", "url", forbidden))).contains(reason);
    assertThat(failure(get("/302?" + forbidden))).contains(reason);
    assertThat(requested).doesNotContain("/forbidden");
  }

  @Test
  void aSubdomainIsAllowedOnceTheAddressGuardLetsItBy() {
    success(listed.callTool("http_get", "url", url("open.api.test", "/")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost", "127.0.0.1", "api.test", "[::ffff:127.0.0.1]", "2130706433"})
  void withNoListThisMachineIsStillOutOfReach(String host) {
    String forbidden = url(host, "/forbidden");

    assertThat(failure(unlisted.callTool("http_get", "url", forbidden))).contains("allowHosts");
    assertThat(
            failure(unlisted.callTool("http_get", "url", url("other.test", "/302?" + forbidden))))
        .contains("allowHosts");
    assertThat(requested).doesNotContain("/forbidden");
  }

  @Test
  void headersAndBodiesFollowARedirectOnlyWithinTheOrigin() {
    assertThat(seen(get("/301?/new%20place")).get("Authorization").asText()).isEqualTo("Bearer t");
    assertThat(seen(get("/307?" + url("second.test", "/"))).get("Authorization").isNull()).isTrue();
    assertThat(seen(post("/307?/", "kept")).get("body").asText()).isEqualTo("kept");
    assertThat(seen(post("/303?/", "dropped")))
        .isEqualTo(
            object("method", "GET", "body", "", "Authorization", null, "Content-Type", null));
    assertThat(post("/307?" + url("second.test", "/"), "kept").toolJson().get("status").asInt())
        .isEqualTo(307);
  }

  @Test
  void sizeTimeAndRedirectsAreBounded() {
    assertThat(failure(get("/large"))).contains("limit of 1000 bytes");
    assertThat(failure(get("/302?".repeat(6) + "/"))).contains("more than 5 redirects");
    assertThat(failure(post("/silent", ""))).contains("did not answer within 2 s");
  }

  @Test
  void whatIsNotPlainHttpIsRefused() {
    assertThat(failure(listed.callTool("http_get", "url", "file:///absent"))).contains("http://");
    assertThat(failure(get("/302?file:///absent"))).contains("not an http or https URL");
    for (JsonNode headers :
        List.of(
            object("Host", "other.test"), object("A", "b\r\nC: d"), object("Content-Length", 1))) {
      assertThat(
              failure(listed.callTool("http_get", "url", url("api.test", "/"), "headers", headers)))
          .contains("header");
    }
  }
}
