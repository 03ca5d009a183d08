package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients share a server's connection without getting in each other's way. */
@Tag("node")
class SharedConnectionTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock local;
  private static Mock remote;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    local = sandbox.mock("local").start();
    remote = sandbox.mock("remote").kind(ServerKind.MODERN_HTTP).start();
    gateway = sandbox.patchbay(Config.of(local, remote)).serve();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void clientsThatUseTheSameIdAndTokenEachGetTheirOwn(Era era) {
    Client slow = gateway.connect(era);
    Client quick = gateway.connect(era);
    Call slowCall = hold(slow, "slow " + era);
    Call quickCall = hold(quick, "quick " + era);

    release("quick " + era);
    assertThat(quickCall.reply().toolText()).isEqualTo("quick " + era);
    release("slow " + era);
    assertThat(slowCall.reply().toolText()).isEqualTo("slow " + era);

    assertThat(slow.inbox().all()).noneMatch(got -> got.text().contains("quick " + era));
    assertThat(quick.inbox().all()).noneMatch(got -> got.text().contains("slow " + era));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "\"1\"", "0", "-5", "9007199254740993", "\"\"", "\"a \\\"b\\\" é\""})
  void idsAndProgressTokensComeBackAsTheyWereSent(String literal) {
    JsonNode value = Json.parse(literal);
    Client client = gateway.connect(LEGACY);

    Message reply =
        client.request(toolCall("local__sleep", "ms", 0).id(value).meta("progressToken", value));

    assertThat(reply.id()).isEqualTo(value);
    assertThat(client.inbox().await("notifications/progress").params().get("progressToken"))
        .isEqualTo(value);
  }

  @Test
  void manyCallsAtOnceEachGetTheirOwnAnswerFromOneProcess() {
    List<Client> clients = List.of(gateway.connect(LEGACY), gateway.connect(MODERN));

    List<Call> calls =
        IntStream.range(0, 100)
            .mapToObj(
                i ->
                    clients
                        .get(i % 2)
                        .start(toolCall("local__sleep", "ms", 100 - i, "label", "#" + i)))
            .toList();

    for (int i = 0; i < calls.size(); i++) {
      assertThat(calls.get(i).reply().toolText()).isEqualTo("#" + i);
    }
    assertThat(local.journal().events("start")).hasSize(1);
  }

  @Test
  void callsToAnHttpServerDoNotQueueForAConnection() {
    Client client = gateway.connect(MODERN);
    List<Call> held =
        Stream.generate(() -> client.start(toolCall("remote__hold", "key", "crowd")))
            .limit(40)
            .toList();

    eventually(
        () ->
            assertThat(remote.journal().received("tools/call"))
                .filteredOn(call -> call.text().contains("crowd"))
                .hasSize(40));
    client.callTool("remote__release", "key", "crowd");

    assertThat(held).allSatisfy(call -> call.reply().result());
  }

  @Test
  void aClientCannotCancelAnotherClientsCall() {
    Call call = hold(gateway.connect(LEGACY), "not yours");

    gateway.connect(LEGACY).sendNotification("notifications/cancelled", "requestId", call.id());
    release("not yours");

    assertThat(call.reply().toolText()).isEqualTo("not yours");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void cancellingWithoutASessionIsIgnored(Era era) {
    Call call = hold(gateway.client(era), "sessionless " + era);

    gateway.client(LEGACY).sendNotification("notifications/cancelled", "requestId", call.id());
    release("sessionless " + era);

    assertThat(call.reply().toolText()).isEqualTo("sessionless " + era);
  }

  @Test
  void aLegacyClientsDisconnectDoesNotCancelItsCall() {
    Call call = hold(gateway.connect(LEGACY), "walked away");

    call.exchange().close();
    release("walked away");

    assertThat(local.journal().received("notifications/cancelled")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aClientsHeadersStopAtTheGateway(Era era) {
    Client client =
        gateway
            .client(era)
            .header("Cookie", "private=1")
            .header("X-Private", "private")
            .header("Authorization", "Bearer private")
            .connect();

    client.callTool("remote__echo").result();

    Journal.Event call = remote.journal().last("tools/call");
    assertThat(call.json().get("headers").toString()).doesNotContain("private");
    assertThat(call.header("mcp-session-id")).isNull();
  }

  @Test
  void aSharedLegacyServerIsNotOfferedRoots() {
    Client client = gateway.client(LEGACY).capability("roots", object()).connect();

    assertThat(client.callTool("local__capabilities").toolJson().fieldNames())
        .toIterable()
        .contains("elicitation", "sampling")
        .doesNotContain("roots");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aModernServerSeesEachCallersOwnCapabilities(Era era) {
    Client capable = gateway.client(era).capability("roots", object()).connect();

    assertThat(capable.callTool("remote__capabilities").toolJson()).isEqualTo(json("{'roots':{}}"));
    assertThat(gateway.connect(era).callTool("remote__capabilities").toolJson()).isEmpty();
  }

  @Test
  void onStdioALegacyServerSeesTheOneClientsCapabilities() {
    Patchbay own = sandbox.patchbay(Config.of(sandbox.mock("own").start())).stdio();

    Client client = own.client(LEGACY).capability("roots", json("{'listChanged':true}")).connect();

    assertThat(client.callTool("own__capabilities").toolJson())
        .isEqualTo(json("{'roots':{'listChanged':true}}"));
  }

  /**
   * Starts a call, with the same id and token as every other, and waits until the server has it.
   */
  private static Call hold(Client client, String key) {
    Call call = client.start(toolCall("local__hold", "key", key).id(1).meta("progressToken", "p"));
    assertThat(client.inbox().await("notifications/progress").params().get("message").asText())
        .isEqualTo(key);
    return call;
  }

  private static void release(String key) {
    gateway.connect(MODERN).callTool("local__release", "key", key).result();
  }
}
