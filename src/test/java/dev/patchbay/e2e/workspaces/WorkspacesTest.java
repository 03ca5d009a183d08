package dev.patchbay.e2e.workspaces;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Clients follow the active workspace, unless a key or an option holds them to one. */
@Tag("node")
class WorkspacesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aSwitchMovesTheClientsThatFollowAndStopsTheOldServers() {
    Mock home = sandbox.mock("home").tools("whoami").start();
    Mock lab = sandbox.mock("lab").kind(ServerKind.MODERN_HTTP).tools("whoami").start();
    Launch launch = sandbox.patchbay(Config.of(home));
    launch.succeed("workspace", "create", "lab");
    launch.succeed("server", "add", "lab", "--workspace", "lab", "--url", lab.url());
    Patchbay gateway = launch.serve();
    List<Client> following =
        List.of(gateway.connect(LEGACY).listen(), gateway.connect(MODERN).listen());
    assertThat(following.get(0).callTool("home__whoami").toolText()).isEqualTo("home");
    assertThat(ping(gateway, "/w/lab/mcp")).isEqualTo(403);

    launch.succeed("workspace", "use", "lab");

    for (Client client : following) {
      for (String list : List.of("tools", "prompts", "resources")) {
        client.inbox().await("notifications/" + list + "/list_changed");
      }
      assertThat(client.toolNames()).containsExactly("lab__whoami");
      assertThat(client.callTool("home__whoami").errorCode()).isEqualTo(-32602);
    }
    assertThat(ping(gateway, "/w/lab/mcp")).isEqualTo(200);
    Wait.until("the old server's end", () -> home.processes().isEmpty());
    assertThat(Json.parse(launch.succeed("workspace", "list", "--json")))
        .containsExactly(
            json("{'name':'default','active':false,'servers':1}"),
            json("{'name':'lab','active':true,'servers':1}"));
    assertThat(launch.run("workspace", "remove", "lab").stderr()).contains("is active");
  }

  @Test
  void aKeyOrAnOptionHoldsItsWorkspaceAndRemovalRevokesItsKeys() {
    Mock lab = sandbox.mock("lab").kind(ServerKind.LEGACY_HTTP).tools("whoami").start();
    Launch launch = sandbox.patchbay(Config.of());
    launch.succeed("workspace", "create", "lab");
    launch.succeed("server", "add", "lab", "--workspace", "lab", "--url", lab.url());
    String key = launch.succeed("key", "create", "--workspace", "lab");
    Client keyed = launch.serve().connect(LEGACY, key);
    Client named = launch.stdio("--workspace", "lab").connect(LEGACY);

    assertThat(keyed.callTool("lab__whoami").toolText()).isEqualTo("lab");
    assertThat(named.callTool("lab__whoami").toolText()).isEqualTo("lab");

    launch.succeed("workspace", "remove", "lab");

    eventually(() -> assertThat(keyed.request("ping").errorCode()).isEqualTo(-32001));
    eventually(() -> assertThat(named.toolNames()).isEmpty());
    launch.succeed("workspace", "create", "lab");
    assertThat(launch.succeed("server", "list", "--workspace", "lab", "--json")).isEqualTo("[]");
    assertThat(keyed.request("ping").errorCode()).isEqualTo(-32001);
  }

  @ParameterizedTest
  @CsvSource({
    "workspace create a/b,     part of a URL",
    "workspace create default, already",
    "workspace use none,       no workspace 'none'",
    "--workspace none,         no workspace 'none'",
  })
  void aMistakeIsNamed(String arguments, String expected) {
    Child.Exit exit = sandbox.patchbay().run(arguments.split(" "));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains(expected);
  }

  private static int ping(Patchbay gateway, String path) {
    return gateway.http(path).post(Request.of("ping").id(1)).status();
  }
}
