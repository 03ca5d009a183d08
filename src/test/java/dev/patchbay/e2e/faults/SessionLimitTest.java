package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import dev.patchbay.testing.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How many sessions there may be, and for how long. */
@Tag("node")
class SessionLimitTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void abandonedSessionsAndTheirProcessesGo() {
    Mock own = sandbox.mock("own").start();
    Config config = Config.of(sandbox.mock("shared").start()).server(own, "isolation", "session");
    LiveConfig live = LiveConfig.start(sandbox.patchbay(config), Transport.HTTP);
    Patchbay gateway = live.gateway();
    gateway.connect(MODERN).toolNames();
    List<ProcessHandle> baseline = own.processes();
    List<Client> clients = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      clients.add(gateway.connect(LEGACY));
      clients.get(i).callTool(i % 50 == 0 ? "own__echo" : "shared__echo").result();
    }

    live.save(config.limit("sessionIdleSeconds", 2));

    awaitSessions(gateway, 0);
    Wait.eventually(() -> assertThat(own.processes()).isEqualTo(baseline));
    assertThat(clients).allSatisfy(client -> assertThat(statusOfPing(client)).isEqualTo(404));
  }

  @Test
  void aSessionIsNotIdleWhileItHasAStreamOrACall() {
    Mock server = sandbox.mock("mock").start();
    Patchbay gateway = sandbox.patchbay(Config.of(server).limit("sessionIdleSeconds", 2)).serve();
    Client calling = gateway.connect(LEGACY);
    Mocks.Held held = Mocks.hold(calling, server);
    Exchange stream = gateway.connect(LEGACY).http("GET");
    assertThat(stream.status()).isEqualTo(200);
    Client idle = gateway.connect(LEGACY);

    awaitSessions(gateway, 2);

    assertThat(statusOfPing(idle)).isEqualTo(404);
    held.releaseBy(calling);
    stream.close();
    awaitSessions(gateway, 0);
  }

  @Test
  void aSessionPastTheLimitIsRefusedUntilAnotherEnds() {
    Patchbay gateway = sandbox.patchbay(new Config().limit("maxSessions", 2)).serve();
    Client first = gateway.connect(LEGACY);
    gateway.connect(LEGACY);

    Exchange refused = gateway.http().post(Request.of("initialize").id(1));

    assertThat(refused.status()).isIn(429, 503);
    assertThat(refused.header("Mcp-Session-Id")).isNull();
    assertThat(refused.reply().errorMessage()).contains("maxSessions");
    assertThat(gateway.http("/sse").send("GET").status()).isIn(429, 503);
    assertThat(statusOfPing(first)).isEqualTo(200);
    assertThat(gateway.connect(MODERN).toolNames()).isEmpty();
    first.http("DELETE").body();
    assertThat(statusOfPing(gateway.connect(LEGACY))).isEqualTo(200);
  }

  private static void awaitSessions(Patchbay gateway, int count) {
    Wait.eventually(() -> assertThat(gateway.health().get("sessions").asInt()).isEqualTo(count));
  }

  private static int statusOfPing(Client client) {
    return client.start(Request.of("ping")).exchange().status();
  }
}
