package dev.patchbay.e2e.workspaces;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A running gateway follows the servers that the command line stores. */
@Tag("node")
class StoredServersTest {
  private static final String CHANGED = "notifications/tools/list_changed";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aServerIsAddedChangedDisabledEnabledAndRemovedWhileAClientIsConnected() {
    Mock server =
        sandbox
            .mock("s")
            .kind(ServerKind.LEGACY_HTTP)
            .tools("whoami")
            .option("requiredHeaders", Map.of("X-Key", "the-secret"))
            .start();
    Launch launch = sandbox.patchbay(Config.of());
    Client client = launch.stdio().connect(LEGACY);
    assertThat(client.toolNames()).isEmpty();

    launch.succeed("server", "add", "s", "--url", server.url(), "--header", "X-Key: the-secret");
    client.inbox().await(CHANGED);
    assertThat(client.callTool("s__whoami").toolText()).isEqualTo("s");

    launch.succeed("server", "set", "s", "tools.whoami.name=me");
    awaitTools(client, "me");

    launch.succeed("server", "disable", "s");
    awaitTools(client);
    assertThat(launch.succeed("server", "list", "--json"))
        .contains("\"disabled\"", "\"store\"")
        .doesNotContain("the-secret");

    launch.succeed("server", "enable", "s");
    awaitTools(client, "me");

    launch.succeed("server", "remove", "s");
    awaitTools(client);
    assertThat(client.callTool("me").errorCode()).isEqualTo(-32602);
  }

  @Test
  void aCommandKeepsThePathAndFolderOfItsAddingAndItsSecretsAreEncrypted() throws IOException {
    List<String> command = sandbox.mock("s").start().command();
    Launch adding = sandbox.patchbay();
    Files.copy(Path.of(command.get(2)), adding.folder().resolve("options.json"));
    adding.succeed(
        "server",
        "add",
        "s",
        "--env",
        "TOKEN=the-secret",
        "--",
        "node",
        command.get(1),
        "options.json",
        "a b;c");

    Launch desktop =
        sandbox
            .patchbay()
            .env("PATCHBAY_HOME", adding.home().toString())
            .env("JAVA_HOME", System.getProperty("java.home"))
            .env("PATH", "/usr/bin:/bin");
    JsonNode process = desktop.stdio().connect(LEGACY).callTool("s__process").toolJson();

    assertThat(process.at("/env/PATH").asText()).isEqualTo(System.getenv("PATH"));
    assertThat(process.at("/env/TOKEN").asText()).isEqualTo("the-secret");
    assertThat(process.get("argv")).containsExactly(Json.tree("a b;c"));
    assertThat(adding.storedText()).doesNotContain("the-secret");
  }

  @Test
  void onAClashTheFileWinsAndATakenNameIsRefused() {
    Mock file = sandbox.mock("s").tools("of_the_file").start();
    Launch launch = sandbox.patchbay(Config.of(file));
    String url = sandbox.mock("s").kind(ServerKind.LEGACY_HTTP).start().url();

    assertThat(launch.run("server", "add", "s", "--url", url).stderr())
        .contains("the config file has one of that name");
    assertThat(launch.run("server", "add", "s", "--url", url).stderr()).contains("already");
    assertThat(launch.stdio().connect(LEGACY).toolNames()).containsExactly("s__of_the_file");
  }

  @ParameterizedTest
  @CsvSource({
    "add s,                         -- COMMAND",
    "add s --workspace none -- x,   no workspace 'none'",
    "add s --set pinn=true -- x,    Did you mean \"pin\"",
    "add s --set tools.a.nmae=b -- x, Did you mean \"name\"",
    "disable none,                  has no server 'none'",
  })
  void aMistakeIsNamed(String arguments, String expected) {
    Child.Exit exit = sandbox.patchbay().run(("server " + arguments).split(" "));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains(expected);
  }

  private static void awaitTools(Client client, String... names) {
    eventually(() -> assertThat(client.toolNames()).containsExactly(names));
  }
}
