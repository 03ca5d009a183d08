package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code patchbay doctor} says what is wrong with each server, and how to fix it. */
@Tag("node")
class DoctorTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String LONG_NAME = "long".repeat(20);

  private static Child.Exit checkup;
  private static Mock healthy;

  @BeforeAll
  static void examine() throws IOException {
    Path bin = sandbox.newFolder();
    Files.createSymbolicLink(bin.resolve("private-node"), Path.of(Checkout.program("node")));
    healthy = sandbox.mock("healthy").tools("echo").option("grandchild", true).start();
    Mock http = sandbox.mock("http").kind(ServerKind.LEGACY_HTTP).start();
    Mock stopped = sandbox.mock("stopped").kind(ServerKind.LEGACY_HTTP).start();
    Mock socket = sandbox.mock("socket").kind(ServerKind.LEGACY_WEBSOCKET).start();
    JsonNode noItems =
        Json.json(
            "{'name':'tag','inputSchema':{'type':'object','properties':{'tags':{'type':'array'}}}}");
    JsonNode noObject = Json.json("{'name':'scalar','inputSchema':{'type':'string'}}");
    Config config =
        Config.of(
                healthy,
                stopped,
                sandbox.mock("crashing").option("failOnStart", "boom").start(),
                sandbox
                    .mock("locked")
                    .kind(ServerKind.MODERN_HTTP)
                    .option("requiredHeaders", object("Authorization", "key"))
                    .start(),
                sandbox.mock("odd").tools("a/b", LONG_NAME, noItems, noObject).start())
            .server(sandbox.mock("hidden").tools("echo", noItems).start(), "hide", List.of("tag"))
            .server(sandbox.mock("shell-only").start(), "command", "private-node")
            .server(
                "lost",
                object("command", "no-such-program", "env", object("PATH", "/first:/second")))
            .server(
                "unset",
                object("url", http.url(), "headers", object("X-Key", "${NOT_SET_ANYWHERE}")))
            .server("not-sse", object("url", http.url(), "type", "sse"))
            .server(sandbox.mock("not-http").kind(ServerKind.LEGACY_SSE).start(), "type", "http")
            .server("not-ws", object("url", http.url().replace("http:", "ws:")))
            .server(socket, "url", socket.url().replace("ws:", "http:"));
    stopped.stop();
    Launch launch =
        sandbox.patchbay(config).env("PATH", bin + File.pathSeparator + System.getenv("PATH"));
    checkup = launch.run("doctor", "--json");
  }

  @ParameterizedTest
  @CsvSource({
    "lost,     no-such-program.*/first.*/second.*PATH",
    "unset,    NOT_SET_ANYWHERE.*Set it",
    "locked,   401.*headers",
    "crashing, code 1.*boom",
    "stopped,  refused.*URL",
    "not-sse,  transport.*\"type\"",
    "not-http, transport.*\"type\"",
    "not-ws,   http://",
    "socket,   ws://"
  })
  void aFailureComesWithItsCauseAndItsFix(String server, String pattern) {
    assertThat(finding(server).get("status").asText()).isEqualTo("failed");
    assertThat(finding(server).get("summary").asText()).containsPattern("(?s)" + pattern);
  }

  @Test
  void namesAndSchemasThatClientsRejectAreFlagged() {
    assertThat(warnings("odd")).contains("a/b", LONG_NAME, "tags", "items", "scalar", "hide");
  }

  @Test
  void aCommandThatADesktopAppWouldNotFindIsFlagged() {
    assertThat(warnings("shell-only")).contains("desktop", "PATH");
  }

  @ParameterizedTest
  @ValueSource(strings = {"healthy", "hidden"})
  void aServerWithNothingWrongGetsNoWarning(String server) {
    assertThat(warnings(server)).isEqualTo("[]");
  }

  @Test
  void oneFailureMakesItExitWithOneAndNoProcessIsLeft() {
    assertThat(checkup.code()).isOne();
    assertThat(healthy.processes()).isEmpty();
  }

  @Test
  void warningsAloneExitWithZeroAndAreShownAsText() {
    Child.Exit exit =
        sandbox.patchbay(Config.of(sandbox.mock("odd").tools("a/b").start())).run("doctor");

    assertThat(exit.code()).isZero();
    assertThat(exit.stdout()).contains("odd", "warning", "a/b");
  }

  private static String warnings(String server) {
    assertThat(finding(server).get("status").asText()).as("%s", finding(server)).isEqualTo("ok");
    return finding(server).get("warnings").toString();
  }

  private static JsonNode finding(String server) {
    return Json.parse(checkup.stdout())
        .valueStream()
        .filter(it -> it.get("name").asText().equals(server))
        .findFirst()
        .orElseThrow();
  }
}
