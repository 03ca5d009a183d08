package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Servers.toolCalls;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches work in 2025-03-26, the revision that has them, and are refused in later ones. */
@Tag("node")
class BatchTest {
  private static final String REVISION = "2025-03-26";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final Map<Transport, Client> clients = new EnumMap<>(Transport.class);
  private static Mock legacy;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    legacy = sandbox.mock("old").start();
    Config config = Config.of(legacy, sandbox.mock("new").era(MODERN).start());
    gateway = sandbox.patchbay(config).serve();
    for (Transport transport : Transport.values()) {
      Patchbay patchbay = transport == Transport.HTTP ? gateway : sandbox.patchbay(config).stdio();
      clients.put(
          transport, answeringAs("Ada", patchbay.client(LEGACY)).version(REVISION).connect());
    }
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void eachRequestGetsItsOwnAnswerAndNoServerSeesABatch(Transport transport) {
    Map<String, Message> answers =
        send(
            transport,
            toolCall("old__hold", "key", transport).id("held"),
            Request.of("notifications/initialized"),
            toolCall("new__whoami").id("modern"),
            toolCall("unknown").id("wrong"),
            toolCall("old__release", "key", transport).id("release"));

    assertThat(answers).containsOnlyKeys("held", "modern", "wrong", "release");
    assertThat(answers.get("held").toolText()).isEqualTo(transport.name());
    assertThat(answers.get("modern").toolText()).isEqualTo("new");
    assertThat(answers.get("wrong").errorCode()).isEqualTo(-32602);
    assertThat(legacy.journal().events("message")).noneMatch(got -> got.text().startsWith("["));
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void aCallInABatchCanAsk(Transport transport) {
    Map<String, Message> answers =
        send(transport, toolCall("old__sample").id("old"), toolCall("new__sample").id("new"));

    assertThat(answers.values())
        .extracting(Message::toolJson)
        .containsExactly(Questions.sampled("Ada"), Questions.sampled("Ada"));
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void aBadMemberFailsAlone(Transport transport) {
    Map<String, Message> answers =
        send(transport, 7, Request.of("initialize").id("handshake"), Request.of("ping").id("ping"));

    assertThat(answers.get("null").errorCode()).isEqualTo(-32600);
    assertThat(answers.get("handshake").errorCode()).isEqualTo(-32600);
    assertThat(answers.get("ping").result()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void aCancelledMemberDoesNotHoldUpTheRest(Transport transport) {
    Map<String, Message> answers =
        send(
            transport,
            toolCall("new__hold", "key", "never").id("held"),
            Request.of("notifications/cancelled", "requestId", "held"),
            Request.of("ping").id("ping"));

    assertThat(answers).containsOnlyKeys("ping");
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void anEmptyBatchGetsOneError(Transport transport) {
    assertThat(clients.get(transport).sendRaw("[]").errorCode()).isEqualTo(-32600);
  }

  @Test
  void aBatchOfNotificationsIsAcceptedWithNoBody() {
    Exchange exchange =
        gateway
            .http()
            .header("Mcp-Session-Id", clients.get(Transport.HTTP).sessionId())
            .post(List.of(Request.of("notifications/initialized")));

    assertThat(exchange.status()).isEqualTo(202);
    assertThat(exchange.body()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-06-18", "2025-11-25"})
  void aLaterRevisionsBatchIsRefusedWhole(String revision) {
    Client client = gateway.client(LEGACY).version(revision).connect();

    Message reply =
        client.sendRaw(List.of(toolCall("old__echo", "text", revision).id(1)).toString());

    assertThat(reply.errorCode()).isEqualTo(-32600);
    assertThat(toolCalls(legacy, revision)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void aBatchOfOverAMillionValuesIsRefusedAndTheSessionSurvives(Transport transport) {
    Client client = clients.get(transport);

    Message reply = client.sendRaw("[" + "0,".repeat(1_000_000) + "0]");

    assertThat(reply.errorCode()).isEqualTo(-32600);
    assertThat(reply.errorMessage()).contains("limit of 1000000 values");
    client.request("ping").result();
  }

  /** The answers to a batch, by their ids. */
  private static Map<String, Message> send(Transport transport, Object... members) {
    JsonNode answers = clients.get(transport).sendRaw(List.of(members).toString()).json();
    assertThat(answers.isArray()).as("an array: %s", answers).isTrue();
    return answers
        .valueStream()
        .collect(
            Collectors.toMap(one -> one.path("id").asText(), one -> Message.parse(one.toString())));
  }
}
