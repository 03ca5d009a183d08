package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Patchbay writes to stderr, and what it never does. */
@Tag("node")
class LoggingTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String SECRET = "CANARY123";

  @Test
  void secretsAppearInNoLogAndNoReply() {
    Mock local = sandbox.mock("local").start();
    ObjectNode localEntry = local.entry().set("env", object("API_KEY", SECRET + "env"));
    localEntry.withArrayProperty("args").add("--token=" + SECRET + "arg");
    Mock remote =
        sandbox
            .mock("remote")
            .kind(ServerKind.LEGACY_HTTP)
            .option("requiredHeaders", object("X-Other", "1"))
            .start();
    Config config =
        new Config()
            .server("local", localEntry)
            .server(
                "lost", object("command", "no-such-program", "args", List.of("--token", SECRET)))
            .server(
                remote,
                "url",
                remote.url() + "?key=" + SECRET + "query",
                "headers",
                object("Authorization", "Bearer ${TOKEN}"));
    Patchbay gateway =
        sandbox.patchbay(config).env("TOKEN", SECRET + "header").env("LOG_LEVEL", "debug").stdio();
    Client client = gateway.connect(LEGACY);

    client.callTool("remote__echo").error();
    client.callTool("lost__echo").error();
    client
        .callTool("local__crash", "stderr", "bad key " + SECRET + "env with " + SECRET + "arg")
        .error();

    Child.Exit exit = gateway.process().finish();
    assertThat(exit.stderr()).contains("local", "lost", "remote").doesNotContain(SECRET);
    assertThat(exit.stdout()).doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'command':'x', 'env':{'KEY': CANARY123}}",
        "{'url':'ht tp://127.0.0.1/?key=CANARY123'}"
      })
  void aConfigErrorDoesNotQuoteASecret(String entry) {
    String config = "{'mcpServers':{'s':" + entry + "}}";

    Child.Exit exit = sandbox.patchbay().config(config.replace('\'', '"')).run();

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).doesNotContain(SECRET);
  }

  @Test
  void logLevelErrorKeepsAHealthyRunQuiet() {
    Mock server = sandbox.mock("mock").option("noise", List.of("loading...")).start();

    Child.Exit exit =
        sandbox.patchbay(Config.of(server)).env("LOG_LEVEL", "error").run("call", "mock__whoami");

    assertThat(exit).isEqualTo(new Child.Exit(0, "mock\n", ""));
  }
}
