package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.ROOTS;
import static dev.patchbay.e2e.protocol.Questions.SAMPLE;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.e2e.protocol.Questions.questionsIn;
import static dev.patchbay.e2e.protocol.Servers.hold;
import static dev.patchbay.e2e.protocol.Servers.toolCalls;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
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
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A question that cannot be answered ends its call promptly and clearly, and leaves nothing. */
@Tag("node")
class UnansweredQuestionTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock legacy;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    legacy = sandbox.mock("LEGACY").option("extras", List.of("untimely")).start();
    Mock modern = sandbox.mock("MODERN").era(MODERN).start();
    gateway = sandbox.patchbay(Config.of(legacy, modern, sandbox.mock("doomed").start())).serve();
  }

  @ParameterizedTest
  @MethodSource(Servers.ERAS)
  void aClientWithoutTheCapabilityIsToldWhichItLacks(Era era, Era server) {
    Client client = gateway.connect(era);

    assertLacks("elicitation", client, client.callTool(server + "__elicit"));
    assertLacks("sampling", client, client.callTool(server + "__sample"));
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aClientThatHasOnlyFormsIsNotSentToAUrl(Era era) {
    Client client = gateway.client(era).answering(ELICIT, params -> named("Ada")).connect();

    Message reply = client.request(Questions.asking(LEGACY, ELICIT, Questions.visit(LEGACY, "a")));

    assertLacks("url", client, reply);
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aClientThatSamplesWithoutToolsIsOfferedNone(Era era) {
    Client client = answeringAs("Ada", gateway.client(era)).connect();
    JsonNode params = json("{'messages':[],'maxTokens':1,'tools':[]}");

    assertLacks("tools", client, client.request(Questions.asking(LEGACY, SAMPLE, params)));
  }

  @Test
  void aModernServerThatAsksRegardlessDoesNotReachALegacyClientWithoutTheCapability() {
    Client client = gateway.connect(LEGACY);
    JsonNode requests = object("q", object("method", ROOTS));
    JsonNode interim = object("resultType", "input_required", "inputRequests", requests);

    assertLacks("roots", client, client.callTool("MODERN__raw", "result", interim.toString()));
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aClientsErrorInPlaceOfAnAnswerEndsTheCall(Era server) {
    Client client = silentClient();
    Call call = client.start(toolCall(server + "__elicit"));
    JsonNode error = object("code", -1, "message", "The user said no");
    JsonNode refusal =
        object("jsonrpc", "2.0", "id", client.inbox().await(ELICIT).id(), "error", error);

    gateway.http().header("Mcp-Session-Id", client.sessionId()).post(refusal);

    assertThat(call.reply().errorMessage()).contains("The user said no");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void cancellingACallWithdrawsItsQuestion(Era server) {
    Client client = silentClient();
    Call call = client.start(toolCall(server + "__elicit"));
    Message question = client.inbox().await(ELICIT);

    call.cancel();

    assertWithdrawn(client, question);
  }

  @Test
  void aServerCanWithdrawItsQuestion() {
    Client client = silentClient();
    Call call = hold(client, toolCall("LEGACY__withdraw", "key", "second thoughts"));
    Message question = client.inbox().await(ELICIT);

    client.callTool("LEGACY__release", "key", "second thoughts");

    assertThat(call.reply().toolText()).isEqualTo("withdrawn");
    assertWithdrawn(client, question);
  }

  @Test
  void aServerThatCrashesTakesItsQuestionAlong() {
    Client client = silentClient();
    Call call = client.start(toolCall("doomed__elicit"));
    Message question = client.inbox().await(ELICIT);

    client.callTool("doomed__crash");

    assertThat(call.reply().errorMessage()).contains("doomed");
    assertWithdrawn(client, question);
  }

  @Test
  void theServerStopsWaitingWhenTheAskedSessionEnds() {
    Client client = silentClient();
    client.start(toolCall("LEGACY__elicit", "message", "abandoned"));
    client.inbox().await(ELICIT);
    JsonNode id = toolCalls(legacy, "abandoned").get(0).message().id();

    client.http("DELETE").body();

    legacy
        .journal()
        .await(
            "message", got -> got.message().id().equals(id) && got.message().json().has("error"));
  }

  private static Client silentClient() {
    return gateway.client(LEGACY).capability("elicitation", object()).connect().listen();
  }

  private static void assertWithdrawn(Client client, Message question) {
    assertThat(client.inbox().await("notifications/cancelled").params().get("requestId"))
        .isEqualTo(question.id());
  }

  private static void assertLacks(String capability, Client client, Message reply) {
    assertThat(reply.errorMessage()).contains(capability);
    assertThat(questionsIn(client)).isEmpty();
    if (client.era() == MODERN) {
      assertThat(reply.errorCode()).isEqualTo(-32021);
      assertThat(reply.error().at("/data/requiredCapabilities").findValue(capability)).isNotNull();
    }
  }
}
