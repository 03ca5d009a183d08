package dev.patchbay.e2e.dialects;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code .env} beside the config, and an entry's {@code envFile}. */
@Tag("node")
class EnvFilesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Launch launch;
  private static Patchbay gateway;
  private static Client client;

  @BeforeAll
  static void start() {
    JsonNode env = object("PEM", "${PEM}", "BOTH", "${BOTH}", "OWN", "entry");
    launch =
        sandbox
            .patchbay(
                new Config()
                    .server(sandbox.mock("local").start(), "env", env, "envFile", "local.env")
                    .server("faulty", object("url", "ftp://user:hunter2@127.0.0.1/"))
                    .server("off", object("command", "x --key hunter2", "disabled", true)))
            .env("BOTH", "real");
    Sandbox.write(
        launch.folder().resolve(".env"),
        "\uFEFFPEM=\"hunter2-one\r\ntwo\"\r\nBOTH=file\r\nUNNAMED=x\r\n");
    Sandbox.write(launch.folder().resolve("local.env"), "export TOKEN='hunter2 #1'\nOWN=file");
    gateway = launch.stdio();
    client = gateway.connect(LEGACY);
  }

  @Test
  void aChildGetsItsEnvFileAndOnlyWhatItsEntryNamesOfDotEnv() {
    JsonNode env = client.callTool("local__process").toolJson().get("env");

    assertThat(env.path("PEM").asText()).isEqualTo("hunter2-one\ntwo");
    assertThat(env.path("TOKEN").asText()).isEqualTo("hunter2 #1");
    assertThat(env.path("BOTH").asText()).isEqualTo("real");
    assertThat(env.path("OWN").asText()).isEqualTo("entry");
    assertThat(env.has("UNNAMED")).isFalse();
  }

  @Test
  void theirValuesReachNoLog() {
    client.callTool("local__stderr", "line", "keys: hunter2-one, hunter2 #1, end").result();

    assertThat(gateway.process().awaitStderr("keys: .*end").group()).doesNotContain("hunter2");
  }

  @Test
  void theListShowsEveryServerAndNoSecret() {
    Child.Exit exit = launch.run("server", "list", "--json");

    JsonNode rows = Json.parse(exit.stdout());
    assertThat(Json.each(rows, "name")).containsExactly("local", "faulty", "off");
    assertThat(Json.each(rows, "status")).containsExactly("enabled", "unusable", "disabled");
    assertThat(exit.stdout() + exit.stderr()).doesNotContain("hunter2");
  }

  @Test
  void envFilesAreFollowedEvenBeforeTheyExist() {
    Config config =
        new Config()
            .server(sandbox.mock("a").tools("echo").start(), "env", object("KEY", "${LATER}"))
            .server(sandbox.mock("b").tools("echo").start(), "envFile", "b.env");
    Launch own = sandbox.patchbay(config);
    Client caller = own.stdio().connect(LEGACY);
    assertThat(caller.toolNames()).doesNotContain("a__echo", "b__echo");

    Sandbox.write(own.folder().resolve(".env"), "LATER=1");
    Wait.eventually(() -> assertThat(caller.toolNames()).contains("a__echo"));
    Sandbox.write(own.folder().resolve("b.env"), "KEY=1");
    Wait.eventually(() -> assertThat(caller.toolNames()).contains("b__echo"));
  }
}
