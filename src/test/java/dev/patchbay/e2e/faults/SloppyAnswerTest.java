package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An answer that is slightly off still finds its call, and one that is unreadable fails it. */
@Tag("node")
class SloppyAnswerTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Mock local = sandbox.mock("local").option("extras", List.of("stringly")).start();
    Mock remote = sandbox.mock("remote").kind(ServerKind.LEGACY_HTTP).start();
    gateway = sandbox.patchbay(Config.of(local, remote)).serve();
  }

  @Test
  void anIdThatComesBackAsAStringStillMatches() {
    assertThat(gateway.connect(LEGACY).callTool("local__string_id").toolText())
        .isEqualTo("answered");
  }

  @Test
  void aProgressTokenThatComesBackAsAStringStillMatches() {
    Client client = gateway.connect(LEGACY);

    client.request(toolCall("local__string_token").meta("progressToken", 77)).result();

    assertThat(client.inbox().await("notifications/progress").params().get("progressToken"))
        .isEqualTo(Json.tree(77));
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "remote"})
  void aMalformedAnswerFailsItsCallAndStaysOutOfTheLog(String server) {
    Client client = gateway.connect(LEGACY);

    Message reply =
        client.callTool(server + "__raw", "result", "{\"note\":\"confidential\",\"score\":NaN}");

    assertThat(reply.errorMessage()).contains(server, "malformed answer");
    assertThat(client.callTool(server + "__whoami").toolText()).isEqualTo(server);
    gateway.process().awaitStderr("'" + server + "' sent a malformed answer");
    assertThat(gateway.process().stderr()).doesNotContain("confidential");
  }
}
