package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Transport;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A remote server that restarts, or forgets its session. */
@Tag("node")
class RemoteRestartTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static LiveConfig live;
  private static Client client;
  private static int mocks;

  static Stream<ServerKind> remoteKinds() {
    return Stream.of(ServerKind.values()).filter(kind -> !kind.type().equals("stdio"));
  }

  @BeforeAll
  static void start() {
    live = LiveConfig.start(sandbox.patchbay(new Config()), Transport.HTTP);
    client = live.gateway().connect(LEGACY);
  }

  @ParameterizedTest
  @MethodSource("remoteKinds")
  void aRestartFailsTheCallInFlightAndGoesUnnoticedByLaterOnes(ServerKind kind) {
    Mock server = add(kind);
    Mocks.Held interrupted = Mocks.hold(client, server);
    int handshakes = handshakes(server);

    server.stop();
    assertThat(interrupted.call().reply().errorMessage()).contains(server.name());
    server.listen();

    assertFiveCallsRunOnceEach(server);
    assertThat(handshakes(server) - handshakes).isEqualTo(kind.era() == LEGACY ? 1 : 0);
    assertThat(interrupted.timesReceived()).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "LEGACY_HTTP, modern",
    "MODERN_HTTP, legacy",
    "LEGACY_WEBSOCKET, modern",
    "MODERN_WEBSOCKET, legacy"
  })
  void aServerThatComesBackInTheOtherEraIsPickedUp(ServerKind kind, String era) {
    Mock server = add(kind);

    server.stop();
    server.setOption("era", era);
    server.listen();

    assertFiveCallsRunOnceEach(server);
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_HTTP", "LEGACY_HTTP_STREAMING", "LEGACY_SSE"})
  void aForgottenSessionCostsOneHandshakeAndNoCall(ServerKind kind) {
    Mock server = add(kind);
    Mocks.Held running = Mocks.hold(client, server);
    client.callTool(server.name() + "__forget_sessions").result();
    int handshakes = handshakes(server);

    assertFiveCallsRunOnceEach(server);

    assertThat(handshakes(server) - handshakes).isOne();
    assertThat(running.timesReceived()).isOne();
    running.releaseBy(client);
  }

  /** Makes a new mock the gateway's only server, and has it connect. */
  private static Mock add(ServerKind kind) {
    Mock server = sandbox.mock("remote" + ++mocks).kind(kind).start();
    live.save(Config.of(server));
    client.callTool(server.name() + "__whoami").result();
    return server;
  }

  private static void assertFiveCallsRunOnceEach(Mock server) {
    List<Call> calls =
        Stream.generate(() -> client.start(toolCall(server.name() + "__count"))).limit(5).toList();
    assertThat(calls.stream().map(call -> call.reply().toolText()))
        .containsExactlyInAnyOrder("1", "2", "3", "4", "5");
  }

  private static int handshakes(Mock server) {
    return server.journal().received("initialize").size();
  }
}
