package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.e2e.protocol.Servers.hold;
import static dev.patchbay.e2e.protocol.Servers.ofEveryKind;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.SseWire;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code /sse} with {@code /messages} serves the clients of 2024-11-05. */
@Tag("node")
class SseEndpointTest {
  private static final Request PING = Request.of("ping").id(1);

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock watched;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    watched = sandbox.mock("watched").prompts("ask").resources("mock://ask").start();
    gateway = sandbox.patchbay(ofEveryKind(sandbox).server(watched)).serve();
  }

  @ParameterizedTest
  @EnumSource(ServerKind.class)
  void questionsProgressAndResultsArriveOnTheStream(ServerKind server) {
    Client client = answeringAs("Ada", gateway.sseClient()).connect();

    assertThat(client.callTool(server + "__elicit").toolJson()).isEqualTo(named("Ada"));
    assertThat(client.callTool(server + "__sample").toolJson()).isEqualTo(Questions.sampled("Ada"));
    assertThat(hold(client, toolCall(server + "__sleep", "ms", 0)).reply().toolText())
        .isEqualTo("slept");
  }

  @Test
  void promptsAndResourcesCanAsk() {
    Client client = answeringAs("Ada", gateway.sseClient()).connect();

    assertThat(client.getPrompt("watched__ask").promptText()).contains("Ada");
    assertThat(client.readResource("mock://ask").resourceText()).contains("Ada");
  }

  @Test
  void changesArriveOnTheStream() {
    Client client = gateway.sseClient().connect();
    client.request("resources/subscribe", "uri", "mock://ask").result();

    client.callTool("watched__touch", "uri", "mock://ask");
    client.callTool("watched__add", "entry", "fresh");

    client.inbox().await("notifications/resources/updated");
    client.inbox().await("notifications/tools/list_changed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LEGACY_STDIO__elicit", "MODERN_HTTP__elicit"})
  void theOfficialClientListsCallsAndAnswers(String tool) {
    String script = Checkout.NODE_PROJECT.resolve("sdk/sse-client.js").toString();
    String url = gateway.url().resolve("/sse").toString();

    Child.Exit exit = sandbox.start(new ProcessBuilder("node", script, url, tool)).finish();

    assertThat(exit.code()).isZero();
    JsonNode seen = Json.parse(exit.stdout());
    assertThat(seen.get("tools")).contains(Json.tree(tool));
    assertThat(seen.at("/result/content/0/text").asText()).contains("Ada");
  }

  @Test
  void closingTheStreamEndsTheSessionAndCancelsItsCalls() {
    Exchange stream = gateway.http("/sse").send("GET");
    String endpoint = SseWire.endpointOf(stream);
    gateway.http(endpoint).post(toolCall("LEGACY_STDIO__echo").id(1));
    stream.reply().result();
    gateway.http(endpoint).post(toolCall("watched__sleep", "ms", 600_000).id(2));
    JsonNode id = watched.journal().awaitMessageContaining("600000").message().id();

    stream.close();

    assertThat(
            watched
                .journal()
                .awaitMessageContaining("notifications/cancelled")
                .message()
                .params()
                .get("requestId"))
        .isEqualTo(id);
    assertThat(gateway.http(endpoint).post(PING).status()).isEqualTo(404);
  }

  @Test
  void aMalformedPostIsRefusedAndTheStreamLivesOn() {
    Exchange stream = gateway.http("/sse").send("GET");
    String endpoint = SseWire.endpointOf(stream);

    assertThat(gateway.http(endpoint).post("{").status()).isEqualTo(400);
    gateway.http(endpoint).post(PING);

    assertThat(stream.reply().result()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/messages", "/messages?sessionId=unknown"})
  void aPostWithoutALiveSessionIsRefused(String path) {
    assertThat(gateway.http(path).post(PING).status()).isIn(400, 404);
  }

  @Test
  void anotherOriginCannotOpenAStream() {
    assertThat(gateway.http("/sse").header("Origin", "https://example.com").send("GET").status())
        .isEqualTo(403);
  }
}
