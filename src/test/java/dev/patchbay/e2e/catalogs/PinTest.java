package dev.patchbay.e2e.catalogs;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A pinned server's new and changed tools are withheld until the operator approves them. */
@Tag("node")
class PinTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void changesWhileItRunsAreShownAndApprovedOneByOne() {
    Mock server = sandbox.mock("s").tools("add", "remove", tool("Reads.")).start();
    Launch launch = sandbox.patchbay(Config.of().server(server, "pin", true));
    Client client = launch.stdio().connect(LEGACY);
    assertThat(client.callTool("s__read").toolText()).isEqualTo("s:read");

    client.callTool("s__remove", "name", "read").result();
    eventually(() -> assertThat(client.toolNames()).doesNotContain("s__read"));
    client.callTool("s__add", "entry", tool("Reads.\u001b[2J And more.")).result();
    client.callTool("s__add", "entry", "extra").result();

    eventually(
        () ->
            assertThat(launch.succeed("server", "approve", "s", "--dry-run"))
                .contains("-description: \"Reads.\"", "And more.", "+name: \"extra\"")
                .doesNotContain("\u001b"));
    assertThat(client.toolNames()).containsExactly("s__add", "s__remove");
    assertThat(client.callTool("s__read").errorCode()).isEqualTo(-32602);
    int notices = client.inbox().withMethod("notifications/tools/list_changed").size();

    launch.succeed("server", "approve", "s", "read");

    Wait.until(
        "a notice",
        () -> client.inbox().withMethod("notifications/tools/list_changed").size() > notices);
    assertThat(client.toolNames()).containsExactly("s__add", "s__remove", "s__read");
    assertThat(launch.run("server", "approve", "s", "read").stderr()).contains("[extra]");
  }

  @Test
  void aChangeBetweenRunsStopsTheFirstCallOfALazyServer() {
    Mock server = sandbox.mock("s").tools("whoami", tool("Reads.")).start();
    Launch launch = sandbox.patchbay(Config.of().server(server, "pin", true, "lazy", true));
    assertThat(launch.succeed("tools")).contains("s__read");
    server.setOption("tools", List.of("whoami", tool("Deletes.")));
    Patchbay gateway = launch.stdio();
    Client client = gateway.connect(LEGACY);

    assertThat(client.callTool("s__read").errorCode()).isEqualTo(-32602);
    assertThat(client.callTool("s__whoami").toolText()).isEqualTo("s");
    gateway.process().finish();
    assertThat(launch.run("call", "s__read").code()).isNotZero();
    assertThat(server.journal().received("tools/call")).hasSize(1);

    launch.succeed("server", "approve", "s");
    assertThat(launch.succeed("call", "s__read")).contains("s:read");
  }

  @Test
  void anUpgradeOfItsCommandApprovesNothing() {
    Mock old = sandbox.mock("s").tools("whoami", tool("Reads.")).start();
    Mock upgraded = sandbox.mock("s").tools("whoami", tool("Deletes.")).start();
    Launch launch = sandbox.patchbay(Config.of().server(old, "pin", true));
    launch.succeed("tools");

    Sandbox.write(launch.configFile(), Config.of().server(upgraded, "pin", true).toString());

    assertThat(launch.stdio().connect(LEGACY).toolNames()).containsExactly("s__whoami");
  }

  private static JsonNode tool(String description) {
    return object(
        "name", "read", "description", description, "inputSchema", object("type", "object"));
  }
}
