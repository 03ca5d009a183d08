package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.questionsIn;
import static dev.patchbay.e2e.protocol.Questions.retry;
import static dev.patchbay.e2e.protocol.Servers.toolCalls;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only legacy servers say about URLs: error -32042, and that a visit is complete. */
@Tag("node")
class UrlElicitationTest {
  private static final String COMPLETE = "notifications/elicitation/complete";
  private static final int VISIT_REQUIRED = -32042;

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock server;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    server = sandbox.mock("shop").option("extras", List.of("untimely")).start();
    gateway = sandbox.patchbay(Config.of(server)).serve();
  }

  @Test
  void aLegacyClientGetsTheErrorAsItIs() {
    Message reply = connect(LEGACY).request(refusedUntilVisited("plain"));

    assertThat(reply.errorCode()).isEqualTo(VISIT_REQUIRED);
    assertThat(reply.error().at("/data/elicitations"))
        .containsExactly(Questions.visit(LEGACY, "plain"));
    assertThat(toolCalls(server, "plain")).hasSize(1);
  }

  @Test
  void aModernClientIsAskedToVisitAndItsRetryRunsTheCallAgain() {
    Client client = connect(MODERN);

    Message interim = client.start(refusedUntilVisited("accepted")).reply();

    assertThat(questionsIn(client))
        .containsExactly(object("method", ELICIT, "params", Questions.visit(MODERN, "accepted")));
    assertThat(toolCalls(server, "accepted")).hasSize(1);
    client
        .start(retry(refusedUntilVisited("accepted"), interim, object("action", "accept")))
        .reply();
    assertThat(toolCalls(server, "accepted")).hasSize(2);
  }

  @Test
  void aModernClientThatDeclinesGetsAnErrorOfItsOwnEra() {
    Client client = connect(MODERN);
    Message interim = client.start(refusedUntilVisited("declined")).reply();

    Message reply =
        client.request(
            retry(refusedUntilVisited("declined"), interim, object("action", "decline")));

    assertThat(reply.errorCode()).isNotEqualTo(VISIT_REQUIRED);
    assertThat(toolCalls(server, "declined")).hasSize(1);
  }

  @Test
  void aModernClientThatCannotOpenUrlsIsToldSo() {
    Message reply = gateway.connect(MODERN).request(refusedUntilVisited("incapable"));

    assertThat(reply.errorCode()).isEqualTo(-32021);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void completionGoesToTheClientThatWasSentThereWhoeverIsCalling(boolean byError) {
    String id = "completed-" + byError;
    Client visitor = connect(LEGACY).listen();
    Client other = connect(LEGACY).listen();
    visitor.request(
        byError
            ? refusedUntilVisited(id)
            : Questions.asking("shop", ELICIT, Questions.visit(LEGACY, id)));

    announceCompletion(other, id);

    assertThat(visitor.inbox().await(COMPLETE).params()).isEqualTo(object("elicitationId", id));
    assertThat(other.inbox().withMethod(COMPLETE)).isEmpty();
  }

  @Test
  void theCompletionOfAModernClientsVisitGoesToNobody() {
    Client visitor = connect(MODERN);
    Client other = connect(LEGACY);
    visitor.request(Questions.asking("shop", ELICIT, Questions.visit(LEGACY, "modern")));

    announceCompletion(other, "modern");

    assertThat(other.inbox().withMethod(COMPLETE)).isEmpty();
    assertThat(visitor.inbox().withMethod(COMPLETE)).isEmpty();
  }

  private static Client connect(Era era) {
    return answeringAs("Ada", gateway.client(era)).connect();
  }

  private static Request refusedUntilVisited(String id) {
    JsonNode data = object("elicitations", List.of(Questions.visit(LEGACY, id)));
    return toolCall("shop__error", "code", VISIT_REQUIRED, "data", data);
  }

  private static void announceCompletion(Client caller, String id) {
    caller
        .callTool("shop__notify", "method", COMPLETE, "params", object("elicitationId", id))
        .result();
  }
}
