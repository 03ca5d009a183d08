package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the config comes from, and what happens when it is wrong. */
@Tag("node")
class ConfigFileTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void theDefaultConfigIsInPatchbaysHome() {
    Launch launch = sandbox.patchbay();
    Sandbox.write(launch.home().resolve("config.json"), Config.of(server("home")).toString());

    assertThat(launch.stdio().connect(LEGACY).toolNames()).containsExactly("home__whoami");
  }

  @Test
  void aConfigNamedAsTheOnlyArgumentReplacesTheDefault() {
    Launch launch = sandbox.patchbay().options("my servers.json");
    Sandbox.write(launch.home().resolve("config.json"), Config.of(server("home")).toString());
    Sandbox.write(
        launch.folder().resolve("my servers.json"), Config.of(server("named")).toString());

    assertThat(launch.stdio().connect(LEGACY).toolNames()).containsExactly("named__whoami");
  }

  @Test
  void aClientsOwnConfigFileWorksUnchanged() {
    String text =
        """
        // Copied from a desktop client.
        { "globalShortcut": "Ctrl+Space",
          "mcpServers": { "on": %s, /* for now */ "off": %s, }, }
        """;
    Mock off = server("off");
    JsonNode on = server("on").entry().put("type", "stdio").set("autoApprove", json("['whoami']"));

    Launch launch =
        sandbox.patchbay().config(text.formatted(on, off.entry().put("disabled", true)));

    assertThat(launch.stdio().connect(LEGACY).toolNames())
        .filteredOn(name -> !name.startsWith("pluggedin_"))
        .containsExactly("on__whoami");
    assertThat(off.journal().events()).isEmpty();
  }

  @Test
  void variablesAreExpandedOnce() {
    Mock local = sandbox.mock("local").start();
    Mock remote = sandbox.mock("remote").kind(ServerKind.MODERN_HTTP).start();
    JsonNode env =
        object(
            "JOINED",
            "${WORD}-${WORD}",
            "DEFAULTED",
            "${UNSET:-fallback}",
            "SET",
            "${WORD:-fallback}",
            "ONCE",
            "${TRICKY}");
    Config config =
        new Config()
            .server(local, "command", "${NODE}", "env", env)
            .server(remote, "url", "${URL}", "headers", object("Authorization", "Bearer ${WORD}"));
    Launch launch =
        sandbox
            .patchbay(config)
            .env("WORD", "hi")
            .env("TRICKY", "${WORD}\"\\")
            .env("NODE", Checkout.program("node"))
            .env("URL", remote.url());
    Client client = launch.stdio().connect(LEGACY);

    JsonNode got = client.callTool("local__process").toolJson().get("env");
    client.callTool("remote__echo").result();

    assertThat(List.of("JOINED", "DEFAULTED", "SET", "ONCE"))
        .map(name -> got.path(name).asText())
        .containsExactly("hi-hi", "fallback", "hi", "${WORD}\"\\");
    assertThat(remote.journal().last("tools/call").header("authorization")).isEqualTo("Bearer hi");
  }

  @Test
  void anUnsetVariableDisablesOnlyItsServer() {
    Mock needy = server("needy");
    Config config =
        Config.of(server("content")).server(needy, "env", object("KEY", "${NEVER_SET}"));

    Patchbay gateway = sandbox.patchbay(config).stdio();

    assertThat(gateway.connect(LEGACY).toolNames()).containsExactly("content__whoami");
    gateway.process().awaitStderr("needy.*NEVER_SET|NEVER_SET.*needy");
    assertThat(needy.journal().events()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'mcpServers': {'s': {'command': 'x' 'args': []}}                  | comma
      'mcpServers': 'x'                                                 | mcpServers
      'mcpServers': {'s': {}}                                           | command
      'mcpServers': {'s': {'command': 'x', 'args': 'a b'}}              | args
      'mcpServers': {'s': {'command': 'x', 'timeoutSeconds': 'soon'}}   | timeoutSeconds
      'mcpServers': {'s': {'command': 'x', 'era': 'ancient'}}           | legacy
      'mcpServers': {'s': {'url': 'ftp://127.0.0.1/mcp'}}               | http
      'mcpServers': {'s': {'command': 'x', 'type': 'pigeon'}}           | stdio
      'maxNameLength': 1                                                | maxNameLength
      'limits': {'maxMessageBytes': -1}                                 | maxMessageBytes
      """)
  void aMistakeIsReportedWithItsFileAndLine(String thirdLine, String hint) {
    Launch launch = sandbox.patchbay().config("{\n\n" + thirdLine.replace('\'', '"') + "\n}\n");

    Child.Exit exit = launch.run();

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stdout()).isEmpty();
    assertThat(exit.stderr())
        .containsSubsequence(launch.configFile() + ":3: ", hint)
        .doesNotContain("Exception", "\tat ");
  }

  @Test
  void aMissingFileIsReportedByName() {
    Child.Exit exit = sandbox.patchbay().run("serve", "--port", "0", "--config", "absent.json");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains("absent.json").doesNotContain("Exception", "\tat ");
  }

  private static Mock server(String name) {
    return sandbox.mock(name).tools("whoami").start();
  }
}
