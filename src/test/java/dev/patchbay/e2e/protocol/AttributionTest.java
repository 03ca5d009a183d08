package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.e2e.protocol.Questions.questionsIn;
import static dev.patchbay.e2e.protocol.Questions.retry;
import static dev.patchbay.e2e.protocol.Servers.hold;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A legacy server on stdio does not say which call a question or log line is for, and Patchbay
 * never guesses. A server that has asked once is treated differently, so each test has its own.
 */
@Tag("node")
class AttributionTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Config config = new Config();
    for (String name :
        List.of(
            "crowdedLEGACY",
            "crowdedMODERN",
            "cancelledLEGACY",
            "cancelledMODERN",
            "own",
            "busy",
            "queue",
            "ids",
            "logs")) {
      config.server(untimely(name).start());
    }
    config.server(untimely("slow").start(), "timeoutSeconds", 2);
    config.server(untimely("streams").kind(ServerKind.LEGACY_HTTP_STREAMING).start());
    gateway = sandbox.patchbay(config).serve();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aQuestionThatCouldBeForEitherOfTwoClientsIsRefused(Era era) {
    Client bystander = connect(era, "Bob");
    Client caller = connect(era, "Ada");
    hold(bystander, toolCall("crowded" + era + "__hold", "key", "never"));

    Message reply = caller.callTool("crowded" + era + "__elicit");

    assertThat(reply.errorMessage()).contains("isolation");
    assertThat(questionsIn(bystander)).isEmpty();
    gateway.process().awaitStderr("crowded" + era + ".*isolation");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void theLateQuestionOfACancelledCallIsNotPutToTheNextClient(Era era) {
    String server = "cancelled" + era;
    hold(connect(era, "Ada"), toolCall(server + "__later", "key", "k", "tool", "elicit")).cancel();

    assertNextClientIsNotAsked(server);
  }

  @Test
  void theLateQuestionOfACallThatTimedOutIsNotPutToTheNextClient() {
    Message reply = connect(LEGACY, "Ada").callTool("slow__later", "key", "k", "tool", "elicit");
    assertThat(reply.errorMessage()).contains("timed out");

    assertNextClientIsNotAsked("slow");
  }

  @Test
  void aSessionWithSeveralCallsInFlightIsAsked() {
    Client client = connect(LEGACY, "Ada");
    hold(client, toolCall("own__hold", "key", "never"));

    assertThat(client.callTool("own__elicit").toolJson()).isEqualTo(named("Ada"));
  }

  @Test
  void onceAServerHasAskedClientsTakeTurnsAndEachGetsItsOwnQuestion() {
    connect(LEGACY, "first").callTool("busy__elicit").result();

    List<Call> calls = new ArrayList<>();
    List<Client> clients = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      clients.add(connect(LEGACY, "client " + i));
    }
    for (int i = 0; i < clients.size(); i++) {
      calls.add(clients.get(i).start(toolCall("busy__elicit", "message", "for " + i)));
    }

    for (int i = 0; i < clients.size(); i++) {
      assertThat(calls.get(i).reply().toolJson()).isEqualTo(named("client " + i));
      assertThat(questionsIn(clients.get(i)))
          .extracting(asked -> asked.at("/params/message").asText())
          .containsExactly("for " + i);
    }
  }

  @Test
  void aParkedCallKeepsItsTurnAndACallCancelledInLineNeverRuns() {
    Client modern = connect(MODERN, "Ada");
    // Here a post is acknowledged at once, so the cancellation cannot overtake its call.
    Client impatient = gateway.sseClient().connect();
    Client patient = connect(LEGACY, "Cy");
    Message interim = modern.start(toolCall("queue__elicit")).reply();
    Call abandoned = impatient.start(toolCall("queue__count"));
    Call waiting = patient.start(toolCall("queue__elicit"));

    abandoned.cancel();
    Message reply = modern.request(retry(toolCall("queue__elicit"), interim, named("Ada")));

    assertThat(reply.toolJson()).isEqualTo(named("Ada"));
    assertThat(waiting.reply().toolJson()).isEqualTo(named("Cy"));
    assertThat(patient.callTool("queue__count").toolText()).isEqualTo("1");
  }

  @Test
  void onlyTheAskedClientCanAnswerEvenWhereAllIdsAreTheSame() {
    Client asked = gateway.client(LEGACY).capability("elicitation", object()).connect();
    Call call = asked.start(toolCall("ids__elicit").id(1));
    Message question = asked.inbox().await(ELICIT);
    JsonNode answer = object("jsonrpc", "2.0", "id", question.id(), "result", named("Bob"));

    gateway.http().header("Mcp-Session-Id", connect(LEGACY, "Bob").sessionId()).post(answer).body();
    asked.answer(question, named("Ada"));

    assertThat(call.reply().toolJson()).isEqualTo(named("Ada"));
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aServerThatAsksOnTheCallsOwnStreamServesClientsAtOnce(Era era) {
    Client bystander = connect(era, "Bob");
    hold(bystander, toolCall("streams__hold", "key", "never"));

    assertThat(connect(era, "Ada").callTool("streams__elicit").toolJson()).isEqualTo(named("Ada"));
    assertThat(questionsIn(bystander)).isEmpty();
  }

  @Test
  void aLogLineThatCouldBeForEitherOfTwoClientsGoesToPatchbaysLog() {
    Client bystander = connect(LEGACY, "Bob");
    Client caller = connect(LEGACY, "Ada");
    Call held = hold(bystander, toolCall("logs__hold", "key", "k"));

    caller.callTool("logs__log", "levels", List.of("error"), "data", "whose is this");
    caller.callTool("logs__release", "key", "k");
    held.reply();

    assertThat(bystander.inbox().withMethod("notifications/message")).isEmpty();
    assertThat(caller.inbox().withMethod("notifications/message")).isEmpty();
    gateway.process().awaitStderr("whose is this");
  }

  /** The server asks while the only call that anyone still waits for is the next client's. */
  private static void assertNextClientIsNotAsked(String server) {
    Client next = connect(LEGACY, "Bob");

    assertThat(next.callTool(server + "__release", "key", "k").toolText()).isEqualTo("released");
    assertThat(questionsIn(next)).isEmpty();
  }

  private static Mock.Builder untimely(String name) {
    return sandbox.mock(name).option("extras", List.of("untimely"));
  }

  private static Client connect(Era era, String name) {
    return answeringAs(name, gateway.client(era)).connect();
  }
}
