package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.ClientKind;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A transparent bridge shows its one server as it is. */
@Tag("node")
class BridgeTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String ODD_NAME =
      "a.tool/with a name that is far too long for any gateway to leave as it is";
  private static final JsonNode CAPABILITIES = json("{'tools':{}, 'experimental':{'magic':{}}}");

  @ParameterizedTest
  @CsvSource({
    "LEGACY_STDIO, LEGACY_STDIO",
    "LEGACY_STDIO, MODERN_HTTP",
    "LEGACY_HTTP, MODERN_STDIO",
    "LEGACY_HTTP, LEGACY_SSE",
    "MODERN_STDIO, LEGACY_HTTP",
    "MODERN_STDIO, MODERN_WEBSOCKET",
    "MODERN_HTTP, LEGACY_STDIO",
    "MODERN_HTTP, MODERN_STDIO"
  })
  void theClientSeesTheServerItself(ClientKind kind, ServerKind serverKind) {
    Mock server =
        sandbox
            .mock("inner")
            .kind(serverKind)
            .tools("echo", ODD_NAME)
            .option("pageSize", 1)
            .option("capabilities", CAPABILITIES)
            .option("instructions", "As they are.")
            .start();
    Launch launch = sandbox.patchbay().bridgeTo(server);

    Client client = launch.start(kind.transport()).connect(kind.era());

    JsonNode greeting = client.greeting();
    JsonNode serverInfo =
        kind.era() == LEGACY
            ? greeting.path("serverInfo")
            : greeting.path("_meta").path(META_PREFIX + "serverInfo");
    assertThat(serverInfo).isEqualTo(object("name", "inner", "version", "1.0.0"));
    assertThat(greeting.get("capabilities")).isEqualTo(CAPABILITIES);
    assertThat(greeting.path("instructions").asText()).isEqualTo("As they are.");
    assertThat(client.toolNames()).containsExactly("echo", ODD_NAME);
    assertThat(client.callTool(ODD_NAME).toolText()).isEqualTo("inner:" + ODD_NAME);
    assertThat(client.callTool("unlisted").errorMessage()).isEqualTo("Unknown tool: unlisted");
    assertThat(client.request("mock/echo", "value", 42).result().path("echoed").asInt())
        .isEqualTo(42);
    assertThat(launch.home()).doesNotExist();
  }

  @Test
  void allThatFollowsTheDashesBelongsToTheServer() {
    Launch launch = sandbox.patchbay().bridgeTo(sandbox.mock("inner").start());
    Sandbox.write(launch.folder().resolve("file"), "expanded");
    List<String> arguments = List.of("--help", "--port", "a b", "@file", "--");

    Client client = launch.options(arguments.toArray(String[]::new)).stdio().connect(LEGACY);

    assertThat(client.callTool("process").toolJson().get("argv")).isEqualTo(Json.tree(arguments));
  }

  @Test
  void headersGoToARemoteServer() {
    JsonNode required = object("Authorization", "Bearer a:b", "X-Team", "blue");
    Mock server =
        sandbox
            .mock("inner")
            .kind(ServerKind.LEGACY_HTTP)
            .option("requiredHeaders", required)
            .start();

    Launch launch =
        sandbox
            .patchbay()
            .bridgeTo(server)
            .options("--header", "Authorization: Bearer a:b", "--header", "X-Team:blue");

    assertThat(launch.stdio().connect(LEGACY).callTool("whoami").toolText()).isEqualTo("inner");
  }

  @Test
  void aServerThatCannotStartFailsTheHandshakeWithItsLastWords() {
    Mock server = sandbox.mock("inner").option("failOnStart", "boom").start();

    Client client = sandbox.patchbay().bridgeTo(server).stdio().client(LEGACY);

    assertThat(client.request("initialize").errorMessage()).contains("boom");
  }
}
