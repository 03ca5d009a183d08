package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server that is slow, or down, delays only itself. */
@Tag("node")
class SlowServerTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** Longer than the ten seconds that a gateway waits for a starting server. */
  private static final int VERY_SLOW_START_MS = 11_000;

  @Test
  void healthyServersAreListedAndALateOneJoinsWithListChanged() throws IOException {
    Mock late = sandbox.mock("late").tools("whoami").gated().start();
    Config config =
        Config.of(late, sandbox.mock("healthy").tools("whoami").start())
            .server(
                sandbox.mock("silent").kind(ServerKind.LEGACY_HTTP).option("silent", true).start())
            .server("stopped", object("url", urlThatRefusesConnections()));
    Patchbay gateway = sandbox.patchbay(config).serve();

    assertThat(gateway.client(MODERN).callTool("healthy__whoami").toolText()).isEqualTo("healthy");
    List<Client> clients =
        List.of(gateway.connect(LEGACY).listen(), gateway.connect(MODERN).listen());
    assertThat(clients.get(0).toolNames()).containsExactly("healthy__whoami");

    late.openGate();

    for (Client client : clients) {
      client.inbox().await("notifications/tools/list_changed");
      assertThat(client.toolNames()).containsExactly("late__whoami", "healthy__whoami");
      assertThat(client.callTool("late__whoami").toolText()).isEqualTo("late");
    }
  }

  @Test
  void theFirstListWaitsForAServerThatIsStarting() {
    Mock server = sandbox.mock("mock").tools("whoami").option("startDelayMs", 1000).start();

    assertThat(sandbox.patchbay(Config.of(server)).stdio().client(LEGACY).toolNames())
        .containsExactly("mock__whoami");
  }

  @Test
  void aBridgeWaitsForItsServerAndDoesNotMistakeASlowStartForSilence() {
    Mock server =
        sandbox
            .mock("mock")
            .era(MODERN)
            .tools("whoami")
            .option("startDelayMs", VERY_SLOW_START_MS)
            .start();

    Client client = sandbox.patchbay().bridgeTo(server).stdio().connect(LEGACY);

    assertThat(client.toolNames()).containsExactly("whoami");
    assertThat(server.journal().events("start")).hasSize(1);
  }

  @Test
  void aServerThatIsDownStaysListedAndItsCallsFailByName() {
    Mock fragile = sandbox.mock("fragile").option("instructions", "Handle with care.").start();
    Patchbay gateway =
        sandbox.patchbay(Config.of(fragile, sandbox.mock("healthy").start())).serve();
    Client client = gateway.connect(LEGACY);
    fragile.setOption("failOnStart", "still broken");

    assertThat(client.callTool("fragile__crash").errorMessage()).contains("fragile");

    Client later = gateway.connect(LEGACY);
    assertThat(later.greeting().path("instructions").asText()).contains("Handle with care.");
    assertThat(later.toolNames()).contains("fragile__echo");
    assertThat(later.callTool("fragile__echo").errorMessage()).contains("fragile");
    assertThat(later.callTool("healthy__whoami").toolText()).isEqualTo("healthy");
  }

  /** The port is bound, so no other program can get it, but nothing listens on it. */
  private static String urlThatRefusesConnections() throws IOException {
    Socket socket = sandbox.own(new Socket());
    socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return "http://127.0.0.1:" + socket.getLocalPort() + "/mcp";
  }
}
