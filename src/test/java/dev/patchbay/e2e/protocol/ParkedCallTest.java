package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.e2e.protocol.Questions.retry;
import static dev.patchbay.e2e.protocol.Servers.toolCalls;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A legacy server's call waits for a modern client's retry, and only the right retry resumes it.
 */
@Tag("node")
class ParkedCallTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock server;
  private static Mock doomed;
  private static Patchbay gateway;
  private static Client client;

  @BeforeAll
  static void start() {
    server = sandbox.mock("desk").kind(ServerKind.LEGACY_HTTP).start();
    Mock modern = sandbox.mock("modern").era(MODERN).start();
    doomed = sandbox.mock("doomed").start();
    gateway = sandbox.patchbay(Config.of(server, modern, doomed)).serve();
    client = answeringAs("Ada", gateway.client(MODERN)).connect();
  }

  @ParameterizedTest
  @ValueSource(strings = {"^.", ".$", ".+"})
  void aStateThatWasChangedIsRefusedAndTheRealOneStillWorks(String changedPart) {
    String label = UUID.randomUUID().toString();
    Message interim = park(label);
    String changed = interim.result().get("requestState").asText().replaceFirst(changedPart, "~");

    assertRefused(answering(label, interim).param("requestState", changed));

    assertThat(client.request(answering(label, interim)).toolJson()).isEqualTo(named("Ada"));
    assertThat(toolCalls(server, label)).hasSize(1);
  }

  @Test
  void aStateWorksOnce() {
    Message interim = park("replayed");
    client.request(answering("replayed", interim)).result();

    assertRefused(answering("replayed", interim));
    assertThat(toolCalls(server, "replayed")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"desk__echo", "modern__elicit"})
  void aStateDoesNotWorkForAnotherTool(String tool) {
    assertRefused(answering("other tool", park("other tool")).param("name", tool));
  }

  @Test
  void aStateDoesNotWorkWithOtherArguments() {
    assertRefused(answering("delete everything", park("delete one file")));
  }

  @Test
  void parkedCallsResumeInAnyOrderEachWithItsOwnAnswer() {
    Message first = park("first");
    Message second = park("second");

    assertThat(client.request(retry(elicit("second"), second, named("Bob"))).toolJson())
        .isEqualTo(named("Bob"));
    assertThat(client.request(answering("first", first)).toolJson()).isEqualTo(named("Ada"));
  }

  @Test
  void aRetryWithoutTheAnswerIsAskedAgain() {
    Message interim = park("forgetful");

    Message again =
        client.start(answering("forgetful", interim).param("inputResponses", object())).reply();

    assertThat(again.result().get("inputRequests"))
        .containsExactlyElementsOf(interim.result().get("inputRequests"));
    assertThat(client.request(answering("forgetful", again)).toolJson()).isEqualTo(named("Ada"));
  }

  @Test
  void aCallWhoseRetryNeverComesIsCancelledAndItsStateExpires() {
    Mock local = sandbox.mock("desk").start();
    Patchbay hasty = sandbox.patchbay(Config.of(local).limit("parkedCallSeconds", 0.2)).serve();
    Client slow = answeringAs("Ada", hasty.client(MODERN)).connect();
    Message interim = slow.start(elicit("expired")).reply();

    local.journal().awaitMessageContaining("notifications/cancelled");

    assertThat(slow.request(answering("expired", interim)).errorCode()).isEqualTo(-32602);
    assertThat(hasty.connect(LEGACY).callTool("desk__whoami").toolText()).isEqualTo("desk");
    assertThat(toolCalls(local, "expired")).hasSize(1);
  }

  @Test
  void theRetryOfACallWhoseServerHasDiedIsToldSoAndRunsNothing() {
    Message interim = client.start(toolCall("doomed__elicit")).reply();
    doomed.processes().forEach(ProcessHandle::destroyForcibly);
    gateway.process().awaitStderr("'doomed'.*(exited|killed)");

    Message reply = client.request(retry(toolCall("doomed__elicit"), interim, named("Ada")));

    assertThat(reply.errorMessage()).contains("doomed");
    assertThat(toolCalls(doomed, "elicit")).hasSize(1);
  }

  @Test
  void aStatePassesThroughABridgeInFrontOfTheGateway() {
    Patchbay bridge = sandbox.patchbay().options("--url", gateway.url().toString()).stdio();
    Client far = answeringAs("Ada", bridge.client(MODERN)).connect();

    assertThat(far.request(elicit("bridged")).toolJson()).isEqualTo(named("Ada"));
  }

  private static Request elicit(String label) {
    return toolCall("desk__elicit", "message", label);
  }

  private static Message park(String label) {
    return client.start(elicit(label)).reply();
  }

  private static Request answering(String label, Message interim) {
    return retry(elicit(label), interim, named("Ada"));
  }

  private static void assertRefused(Request retry) {
    Message reply = client.request(retry);
    assertThat(reply.errorCode()).isEqualTo(-32602);
    assertThat(reply.errorMessage()).contains("requestState");
  }
}
