package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streamable HTTP as clients, and people with curl, meet it. */
@Tag("node")
class HttpEndpointTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final Request ECHO = toolCall("mock__echo", "text", "hi").id(1);

  private static Config config;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    config = Config.of(sandbox.mock("mock").era(MODERN).start());
    gateway = sandbox.patchbay(config).serve();
  }

  @Test
  void healthCountsTheSessions() {
    int before = gateway.health().get("sessions").asInt();

    Client legacy = gateway.connect(LEGACY);
    gateway.connect(MODERN);

    assertThat(gateway.health())
        .isEqualTo(object("status", "ok", "transport", "streamable-http", "sessions", before + 1));
    legacy.http("DELETE").body();
    assertThat(gateway.health().get("sessions").asInt()).isEqualTo(before);
  }

  @Test
  void aLiveSessionHasAStream() {
    Exchange stream = gateway.connect(LEGACY).http("GET");

    assertThat(stream.status()).isEqualTo(200);
    assertThat(stream.header("Content-Type")).startsWith("text/event-stream");
  }

  @Test
  void deleteEndsOneSessionAndItsStream() {
    Client leaving = gateway.connect(LEGACY);
    Client staying = gateway.connect(LEGACY);
    Exchange stream = leaving.http("GET");
    stream.status();

    assertThat(leaving.http("DELETE").status()).isIn(200, 204);

    stream.body();
    assertThat(leaving.start(ECHO).exchange().status()).isEqualTo(404);
    assertThat(staying.request(ECHO).toolText()).isEqualTo("hi");
  }

  @Test
  void anUnknownSessionIsNotFound() {
    Client client = gateway.client(LEGACY).header("Mcp-Session-Id", "no-such-session");

    assertThat(List.of(client.start(ECHO).exchange(), client.http("GET"), client.http("DELETE")))
        .map(Exchange::status)
        .containsOnly(404);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET", "DELETE", "PUT"})
  void withoutASessionOnlyPostIsServed(String method) {
    assertThat(gateway.http().send(method).status()).isIn(400, 405);
  }

  @Test
  void modernRequestsNeitherGetNorNeedASession() {
    Call call = gateway.client(MODERN).header("Mcp-Session-Id", "left-over").start(ECHO);

    assertThat(call.reply().toolText()).isEqualTo("hi");
    assertThat(call.exchange().header("Mcp-Session-Id")).isNull();
  }

  @Test
  void aCallWithNoHandshakeIsAnsweredAndGetsASession() {
    Exchange first = gateway.http().post(ECHO);

    assertThat(first.reply().toolText()).isEqualTo("hi");
    assertThat(first.header("Mcp-Session-Id")).matches("[!-~]{16,}");
    Client session =
        gateway.client(LEGACY).header("Mcp-Session-Id", first.header("Mcp-Session-Id"));
    assertThat(session.toolNames()).contains("mock__echo");
    assertThat(session.callTool("mock__capabilities").toolJson()).isEmpty();
  }

  @Test
  void statelessModeKeepsNoSessions() {
    Patchbay stateless = sandbox.patchbay(config).options("--stateless").serve();

    Client client = stateless.connect(LEGACY);

    assertThat(client.sessionId()).isNull();
    assertThat(client.request(ECHO).toolText()).isEqualTo("hi");
    assertThat(client.http("GET").status()).isEqualTo(405);
    assertThat(stateless.health().get("sessions").asInt()).isZero();
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"*/*", "application/json", "text/event-stream", "text/html"})
  void anyAcceptHeaderWorks(String accept) {
    Exchange exchange =
        gateway.http().header("Accept", accept).post(Request.of("initialize").id(1));

    assertThat(exchange.reply().result().has("capabilities")).isTrue();
  }

  @Test
  void aClientThatAcceptsOnlyJsonGetsJsonEvenWhenThereIsProgress() {
    Request call = toolCall("mock__sleep", "ms", 0).id(1).meta("progressToken", "p");

    Exchange exchange = gateway.http().header("Accept", "application/json").post(call);

    assertThat(exchange.header("Content-Type")).startsWith("application/json");
    assertThat(exchange.reply().toolText()).isEqualTo("slept");
  }

  @Test
  void notificationsAreAcceptedWithNoBody() {
    String session = gateway.connect(LEGACY).sessionId();

    Exchange exchange =
        gateway
            .http()
            .header("Mcp-Session-Id", session)
            .post(Request.of("notifications/unheard_of"));

    assertThat(exchange.status()).isEqualTo(202);
    assertThat(exchange.body()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aPlainResultGoesAsJson(Era era) {
    Exchange exchange = gateway.connect(era).start(toolCall("mock__sleep", "ms", 50)).exchange();

    assertThat(exchange.header("Content-Type")).startsWith("application/json");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void progressTurnsTheResponseIntoAStreamThatEndsWithTheResult(Era era) {
    Request call = toolCall("mock__sleep", "ms", 0, "steps", 3).meta("progressToken", "p");

    Exchange exchange = gateway.connect(era).start(call).exchange();

    exchange.body();
    assertThat(exchange.header("Content-Type")).startsWith("text/event-stream");
    assertThat(exchange.inbox().all())
        .map(got -> got.isReply() ? got.toolText() : got.params().get("progress").asText())
        .containsExactly("1", "2", "3", "slept");
  }

  @Test
  void aServersErrorCanStillSetTheStatus() {
    Call call = gateway.client(MODERN).start(toolCall("mock__elicit"));

    assertThat(call.reply().errorCode()).isEqualTo(-32021);
    assertThat(call.exchange().status()).isEqualTo(400);
  }

  @Test
  void otherPathsAreNotFound() {
    assertThat(gateway.http("/nothing").post(ECHO).status()).isEqualTo(404);
  }
}
