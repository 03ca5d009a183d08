package dev.patchbay.e2e;

import static dev.patchbay.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code patchbay tools}, {@code patchbay call}, help and exit codes. */
@Tag("node")
class CommandLineTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final JsonNode SEARCH =
      json("{'name':'search', 'description':'Finds things', 'inputSchema':{'type':'object'}}");

  private static Mock server;
  private static Launch configured;

  @BeforeAll
  static void start() {
    server =
        sandbox.mock("mock").tools(SEARCH, "echo", "fail", "error").option("pageSize", 2).start();
    configured = sandbox.patchbay(Config.of(server));
  }

  @Test
  void toolsListsNamesAndDescriptions() {
    assertThat(stdoutOf(configured.run("tools")))
        .containsSubsequence("mock__search", "Finds things", "mock__error");
  }

  @Test
  void toolsAsJsonAreTheirDefinitions() {
    JsonNode tools =
        Json.parse(stdoutOf(sandbox.patchbay().bridgeTo(server).run("tools", "--json")));

    assertThat(tools).hasSize(4).contains(SEARCH);
  }

  @Test
  void callPrintsTheTextOfTheResult() {
    assertThat(stdoutOf(configured.run("call", "mock__echo", "{\"text\": \"hello\"}")))
        .isEqualTo("hello\n");
  }

  @Test
  void outputIsUtf8WhateverTheLocale() {
    Launch launch = sandbox.patchbay(Config.of(server)).env("LC_ALL", "C");

    assertThat(stdoutOf(launch.run("call", "mock__echo", "{\"text\": \"\\u00e9\"}")))
        .isEqualTo("é\n");
  }

  @Test
  void argumentsBeyondAsciiSurviveWithNoLocale() {
    Path arguments = Sandbox.write(sandbox.newFolder().resolve("arguments"), "{\"text\": \"é世\"}");
    Launch launch = sandbox.patchbay(Config.of(server));
    // Through a shell, since this JVM may have no locale either.
    List<String> line =
        new ArrayList<>(List.of("sh", "-c", "exec \"$@\" \"$(cat \"$0\")\"", arguments.toString()));
    line.addAll(launch.commandLine("call", "mock__echo"));
    ProcessBuilder call = new ProcessBuilder(line);
    call.environment().clear();
    call.environment().putAll(launch.environment());
    call.environment().keySet().removeIf(name -> name.matches("LANG|LC_.*"));

    assertThat(stdoutOf(sandbox.start(call).finish())).isEqualTo("é世\n");
  }

  @Test
  void aCommandThatIsMisspeltOrCutShortGetsAHint() {
    assertThat(sandbox.patchbay().run("tols").stderr()).contains("Did you mean \"tools\"?");
    assertThat(configured.run("key").stderr()).contains("create, list, revoke, reset");
  }

  @Test
  void aCommandsHelpLeavesOutTheOptionsThatItHasNoUseFor() {
    assertThat(stdoutOf(configured.run("key", "list", "--help")))
        .contains("--workspace")
        .doesNotContain("--url");
    assertThat(stdoutOf(configured.run("server", "add", "--help")))
        .contains("--header")
        .doesNotContain("pluggedin");
  }

  @Test
  void callAsJsonPrintsTheWholeResult() {
    JsonNode result = Json.parse(stdoutOf(configured.run("call", "mock__search", "--json")));

    assertThat(result.get("content")).isEqualTo(json("[{'type':'text', 'text':'mock:search'}]"));
  }

  @Test
  void callReachesARunningGatewayByItsUrl() {
    Launch remote = sandbox.patchbay().options("--url", configured.serve().url().toString());

    assertThat(stdoutOf(remote.run("call", "mock__search"))).isEqualTo("mock:search\n");
  }

  @ParameterizedTest
  @CsvSource({"mock__fail, it failed", "mock__error, it went wrong", "mock__absent, mock__absent"})
  void aCallThatFailsExitsWithOneAndSaysWhy(String tool, String reason) {
    Child.Exit exit = configured.run("call", tool, "{\"code\": 1}");

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stdout() + exit.stderr()).contains(reason).doesNotContain("\tat ");
  }

  @Test
  void toolsFailsWhenItsOnlyServerCannotStart() {
    Child.Exit exit = sandbox.patchbay().run("tools", "--", "no-such-program");

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stderr()).contains("no-such-program").doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--no-such-option",
        "serve --port many",
        "serve --port 70000",
        "call",
        "call tool {broken",
        "call tool [1]",
        "--url nonsense",
        "tools --config a.json -- program"
      })
  void wrongUsageExitsWithTwo(String line) {
    Child.Exit exit = sandbox.patchbay().run(line.split(" "));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stdout()).isEmpty();
    assertThat(exit.stderr()).isNotBlank().doesNotContain("Exception", "\tat ");
  }

  @Test
  void aPortInUseIsReportedByNumber() {
    String port = String.valueOf(sandbox.patchbay().serve().url().getPort());

    Child.Exit exit = sandbox.patchbay().run("serve", "--port", port);

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stderr()).contains(port).doesNotContain("\tat ");
  }

  @Test
  void transportStreamableHttpMeansServe() {
    Launch launch = sandbox.patchbay();

    Patchbay gateway =
        launch.listening(launch.spawn("--transport", "streamable-http", "--port", "0"));

    assertThat(gateway.health().path("status").asText()).isEqualTo("ok");
  }

  @ParameterizedTest
  @CsvSource({
    "--help, patchbay serve",
    "serve --help, patchbay serve",
    "tools --help, patchbay tools",
    "call --help, patchbay call"
  })
  void helpHasExamples(String line, String example) {
    assertThat(stdoutOf(sandbox.patchbay().run(line.split(" "))))
        .containsSubsequence("Example", example);
  }

  private static String stdoutOf(Child.Exit exit) {
    assertThat(exit.code()).as("exit code").isZero();
    return exit.stdout();
  }
}
