package dev.patchbay.e2e.faults;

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
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import dev.patchbay.testing.Wait;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How often a caller may call, and how much its calls may hold at once. */
@Tag("node")
class CallLimitTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock server;
  private static LiveConfig live;

  @BeforeAll
  static void start() {
    server = sandbox.mock("mock").start();
    live = LiveConfig.start(sandbox.patchbay(Config.of(server)), Transport.HTTP);
  }

  @ParameterizedTest
  @EnumSource
  void aCallPastTheRateGets429AndIsNotRunWhileOthersGoOn(Era era) {
    limit("callsPerMinute", 2);
    Client eager = connect(era);
    eager.callTool("mock__echo").result();
    eager.callTool("mock__echo").result();

    Call refused = eager.start(toolCall("mock__echo", "text", "too many"));

    assertThat(refused.exchange().status()).isEqualTo(429);
    assertThat(Integer.parseInt(refused.exchange().header("Retry-After"))).isBetween(1, 60);
    assertThat(refused.reply().errorMessage()).contains("callsPerMinute");
    assertThat(refused.reply().id()).isEqualTo(refused.id());
    connect(LEGACY).callTool("mock__echo").result();
    assertThat(server.journal().events()).noneMatch(event -> event.text().contains("too many"));
    limit("callsPerMinute", 0);
    eager.callTool("mock__echo").result();
  }

  @Test
  void onStdioTheRateIsAnErrorOfThatCall() {
    Config config = Config.of(sandbox.mock("mock").start()).limit("callsPerMinute", 1);
    Client client = sandbox.patchbay(config).stdio().connect(LEGACY);
    client.callTool("mock__echo").result();

    assertThat(client.callTool("mock__echo").errorMessage()).contains("callsPerMinute");
    client.request("ping").result();
  }

  @ParameterizedTest
  @EnumSource
  void aCallPastThoseInFlightIsRefusedUntilOneEndsOrIsCancelled(Era era) {
    limit("maxCallsInFlight", 1);
    Client busy = connect(era);
    Mocks.Held first = Mocks.hold(busy, server);

    Call refused = busy.start(toolCall("mock__echo"));

    assertThat(refused.exchange().status()).isEqualTo(429);
    assertThat(refused.reply().errorMessage()).contains("maxCallsInFlight");
    first.releaseBy(connect(LEGACY));
    Mocks.hold(busy, server).call().cancel();
    Wait.eventually(() -> busy.callTool("mock__echo").result());
  }

  @Test
  void requestsPastTheBufferedBytesAreRefusedUntilThereIsRoom() {
    limit("maxBufferedBytes", 1_000_000);
    String large = "x".repeat(600_000);
    Client client = connect(LEGACY);
    Mocks.Held held = Mocks.hold(connect(LEGACY), server, large);

    Call refused = client.start(toolCall("mock__whoami", "padding", large));

    assertThat(refused.exchange().status()).isIn(429, 503);
    assertThat(refused.reply().errorMessage()).contains("maxBufferedBytes");
    held.releaseBy(client);
    for (int call = 0; call < 3; call++) {
      client.callTool("mock__whoami", "padding", large).result();
    }
  }

  @Test
  void aParkedCallExpiresAndItsServerIsTold() {
    Mock asking = sandbox.mock("asking").start();
    live.save(
        Config.of(server, asking).limit("parkedCallSeconds", 0.3).limit("maxCallsInFlight", 1));
    Client client = live.gateway().client(MODERN).capability("elicitation", object()).connect();
    JsonNode question = client.start(toolCall("asking__elicit")).reply().result();

    asking.journal().awaitMessageContaining("notifications/cancelled");

    JsonNode answers =
        object(question.get("inputRequests").fieldNames().next(), object("action", "decline"));
    client
        .start(
            toolCall("asking__elicit")
                .param("requestState", question.get("requestState"))
                .param("inputResponses", answers))
        .reply()
        .error();
    assertThat(asking.journal().received("tools/call")).hasSize(1);
    client.callTool("asking__echo").result();
  }

  private static void limit(String key, Number value) {
    live.save(Config.of(server).limit(key, value));
  }

  private static Client connect(Era era) {
    return live.gateway().connect(era);
  }
}
