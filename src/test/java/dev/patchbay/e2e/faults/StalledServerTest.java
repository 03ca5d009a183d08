package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Transport;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A server that stops reading costs the gateway a bounded amount, and other servers nothing. */
@Tag("node")
class StalledServerTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock healthy;
  private static LiveConfig live;
  private static Client client;

  @BeforeAll
  static void start() {
    healthy = sandbox.mock("healthy").start();
    live = LiveConfig.start(sandbox.patchbay(limited()), Transport.HTTP);
    client = live.gateway().connect(LEGACY);
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_STDIO", "LEGACY_WEBSOCKET"})
  void callsThatItHasNotReadDoNotPileUpWithoutEnd(ServerKind kind) {
    Mock server = sandbox.mock(kind.name()).kind(kind).start();
    connectAndFreeze(server, server.entry());
    Request large = toolCall(kind + "__echo", "text", "x".repeat(900_000));

    boolean refused =
        Stream.generate(() -> client.request(large).errorMessage())
            .limit(30)
            .anyMatch(error -> error.contains("not reading"));

    assertThat(refused).as("a refusal within 27 MB of unread calls").isTrue();
    client.callTool("healthy__whoami").result();
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_HTTP", "LEGACY_SSE", "MODERN_HTTP"})
  void callsThatTimedOutLeaveNoConnectionsBehind(ServerKind kind) throws IOException {
    Mock server = sandbox.mock(kind.name()).kind(kind).start();
    Relay front = sandbox.own(Relay.inFrontOf(server, new ServerSocket()));
    connectAndFreeze(server, object("url", "http://127.0.0.1:" + front.port() + "/server"));

    List<Call> calls =
        Stream.generate(() -> client.start(toolCall(kind + "__echo"))).limit(20).toList();

    assertThat(calls)
        .allSatisfy(call -> assertThat(call.reply().errorMessage()).contains("timed out"));
    Wait.eventually(() -> assertThat(front.openConnections()).isLessThan(5));
  }

  @Test
  void aServerWhosePipeFillsAgainAndAgainGetsEveryCall() {
    live.save(limited().server(sandbox.mock("filled").start()));

    for (int call = 0; call < 5; call++) {
      client.callTool("filled__whoami", "padding", "x".repeat(900_000)).result();
    }
  }

  /** The timeout is short only once the server has started. */
  private static void connectAndFreeze(Mock server, ObjectNode entry) {
    live.save(limited().server(server.name(), entry));
    client.callTool(server.name() + "__whoami").result();
    live.save(limited().server(server.name(), entry.put("timeoutSeconds", 0.1)));
    Mocks.freeze(sandbox, server);
  }

  private static Config limited() {
    return Config.of(healthy)
        .limit("maxMessageBytes", 1_000_000)
        .limit("maxBufferedBytes", 4_000_000);
  }
}
