package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server whose list never ends, never settles or fails holds up no client. */
@Tag("node")
class UnrulyListTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void endlessPagesEndAtTheLimitAndOtherServersAreStillServed() {
    Config config =
        Config.of(mockWith("endless-list").start(), sandbox.mock("sound").tools("whoami").start());
    Patchbay gateway = sandbox.patchbay(config).stdio();
    Client client = gateway.connect(LEGACY);

    assertThat(client.callTool("sound__whoami").toolText()).isEqualTo("sound");
    gateway.process().awaitStderr("'unruly' lists more than the limit of 10,000 pages");

    assertThat(client.toolNames()).containsExactly("sound__whoami");
  }

  @Test
  void aListThatChangesWheneverItIsReadDoesNotHangCalls() {
    Mock server = mockWith("restless-list").start();
    Client client = sandbox.patchbay(Config.of(server)).stdio().connect(LEGACY);

    for (int round = 0; round < 3; round++) {
      assertThat(client.toolNames()).containsExactly("unruly__whoami");
      assertThat(client.callTool("unruly__whoami").toolText()).isEqualTo("unruly");
    }
    assertThat(server.journal().received("tools/list")).hasSizeGreaterThan(1);
  }

  @Test
  void aCallThatNeedsAFreshSchemaDoesNotWaitForSuchAListToSettle() {
    Mock server = mockWith("restless-list").kind(ServerKind.MODERN_HTTP).tools("error").start();
    Client client = sandbox.patchbay(Config.of(server)).stdio().connect(LEGACY);
    int headerMismatch = -32020;

    client.callTool("unruly__error", "code", headerMismatch).error();

    assertThat(server.journal().received("tools/call")).hasSize(2);
  }

  @Test
  void aListThatFailedIsFetchedAgainUnaskedAndAnnounced() {
    Path gate = sandbox.newFolder().resolve("gate");
    Mock server = mockWith("refused-list").option("listGate", gate.toString()).start();
    Client client = sandbox.patchbay(Config.of(server)).stdio().connect(LEGACY);
    assertThat(client.toolNames()).isEmpty();
    assertThat(client.inbox().withMethod("notifications/tools/list_changed")).isEmpty();

    Sandbox.write(gate, "");

    client.inbox().await("notifications/tools/list_changed");
    assertThat(client.toolNames()).containsExactly("unruly__whoami");
  }

  private static Mock.Builder mockWith(String extra) {
    return sandbox.mock("unruly").tools("whoami").option("extras", List.of(extra));
  }
}
