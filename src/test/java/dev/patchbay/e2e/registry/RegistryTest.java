package dev.patchbay.e2e.registry;

import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code patchbay registry}, against a registry on loopback. */
class RegistryTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String NAME = "com.example/weather";
  private static final String NEEDS_KEY =
      """
      'packages': [{'registryType': 'npm', 'identifier': '@example/weather', 'version': '%s',
        'environmentVariables': [{'name': 'API_KEY', 'isRequired': true, 'isSecret': true},
                                 {'name': 'WHO', 'default': '${HOME}'}]}]""";

  private MockRegistry registry;
  private Launch launch;

  @BeforeEach
  void start() throws IOException {
    registry = sandbox.own(new MockRegistry());
    registry.publish(NAME, "1.0.0+a", "deprecated", NEEDS_KEY.formatted("1.0.0"));
    registry.publish(NAME, "2.0.0", "active", NEEDS_KEY.formatted("2.0.1"));
    launch = sandbox.patchbay();
    configure("");
  }

  @Test
  void searchFollowsPagesAndLeavesOutDeletedServersAndControlCharacters() {
    registry.publish("com.example/gone", "1", "deleted", "");
    registry.publish("org.other/thing", "1", "active", "");
    registry.publish("com.example/odd", "1", "active", "'description': '\\u001b[2J\\u202eup\\nx'");
    registry.publish("com.example/old", "1", "deprecated", "'remotes': [{}]");

    JsonNode rows = parse(launch.run("registry", "search", "com.example/", "--json").stdout());
    Child.Exit two = launch.run("registry", "search", "com.ex", "--limit", "2");

    assertThat(each(rows, "name")).containsExactly(NAME, "com.example/odd", "com.example/old");
    assertThat(each(rows, "status")).containsExactly("active", "active", "deprecated");
    assertThat(two.stdout())
        .containsPattern(NAME + " +2.0.0 +npm")
        .contains("<U+001B>[2J<U+202E>up x")
        .hasLineCount(3);
    assertThat(two.stderr()).contains("--limit");
  }

  @Test
  void aPrivateRegistryGetsItsToken() {
    registry.token = "hunter2";
    Launch other = sandbox.patchbay().options("--registry", registry.url() + "/v0.1/");

    assertThat(other.run("registry", "search").stderr()).contains("401", "PATCHBAY_REGISTRY_TOKEN");
    other.env("PATCHBAY_REGISTRY_TOKEN", "hunter2");
    assertThat(other.run("registry", "search").stdout()).contains(NAME);
  }

  @ParameterizedTest
  @CsvSource({
    "<html>, did not answer in JSON",
    "'{\"servers\": [], \"metadata\": {\"nextCursor\": \"same\"}}', pages without end"
  })
  void aFaultyRegistryIsNamedAsTheCause(String reply, String message) {
    registry.fixedReply = reply;

    Child.Exit exit = launch.run("registry", "search");

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stderr()).contains(message);
  }

  @Test
  @Tag("node")
  void anInstalledPackageRunsPinnedWithItsValuesUnexpandedAndIsCounted() throws IOException {
    Path bin = sandbox.newFolder();
    String mock = String.join(" ", sandbox.mock("weather").start().command());
    Path npx = Sandbox.write(bin.resolve("npx"), "#!/bin/sh\nRAN=\"$*\" exec " + mock);
    Files.setPosixFilePermissions(npx, PosixFilePermissions.fromString("rwx------"));
    launch.env("PATH", bin + ":" + System.getenv("PATH")).env("API_KEY", "hunter2");

    Child.Exit exit = launch.run("registry", "install", NAME, "--value", "API_KEY");

    assertThat(exit.stdout())
        .contains("Command: npx -y @example/weather@2.0.1", "API_KEY=***")
        .doesNotContain("hunter2");
    JsonNode env = parse(launch.run("call", "weather__process").stdout()).get("env");
    assertThat(env.get("RAN").asText()).isEqualTo("-y @example/weather@2.0.1");
    assertThat(env.get("API_KEY").asText()).isEqualTo("hunter2");
    assertThat(env.get("WHO").asText()).isEqualTo("${HOME}");
    try (Store store = new Store(launch.home())) {
      assertThat(store.query("SELECT server FROM activity_installs", row -> row.getString(1)))
          .containsExactly("weather");
    }
    assertThat(launch.run("registry", "install", NAME).stderr()).contains("already", "--name");
  }

  @Test
  @Tag("node")
  void aRemoteServerIsHeldToTheAddressGuard() {
    Mock mock = sandbox.mock("far").option("transport", "http").tools("echo").start();
    String remotes = "'remotes': [{'type': 'streamable-http', 'url': '" + mock.url() + "'}]";
    registry.publish("com.far/mcp", "1", "active", remotes);

    assertThat(launch.run("registry", "install", "com.far/mcp").code()).isZero();

    assertThat(launch.run("doctor").stdout()).contains("allowHosts");
    configure(", \"allowHosts\": [\"127.0.0.1\"]");
    assertThat(launch.run("tools").stdout()).contains("far__echo");
  }

  @Test
  void nothingIsSavedUnlessAllIsInOrder() {
    registry.publish("com.example/gone", "1", "deleted", NEEDS_KEY.formatted("1.0.0"));

    assertThat(install(2, NAME).stderr()).contains("needs API_KEY", "--value");
    assertThat(install(1, NAME, "--version", "9").stderr()).contains("has no", "version 9");
    assertThat(install(1, "com.example/gone").stderr()).contains("is deleted. See the notes.");
    assertThat(install(0, NAME, "--version=1.0.0+a", "--value=API_KEY=k", "--dry-run").stdout())
        .contains("weather@1.0.0", "is deprecated. See the notes.");
    configure(", \"allowCommands\": [\"uvx\"]");
    assertThat(install(2, NAME, "--value=API_KEY=k").stderr()).contains("'npx' is not allowed");

    assertThat(launch.home().toFile().list()).containsExactly("config.json");
  }

  @ParameterizedTest
  @CsvSource({"y, 0, 1", "n, 1, 0"})
  @EnabledOnOs(OS.LINUX)
  void aTerminalIsAskedForSecretsWithoutEchoAndThenToConfirm(String answer, int code, int saved) {
    String line = "'" + String.join("' '", launch.commandLine("registry", "install", NAME)) + "'";
    // The pipe ends each prompt with a line break, as the harness reads whole lines.
    String script =
        "script -qec \"$0\" /dev/null | while IFS= read -r -d ' ' w; do echo \"$w\"; done";
    ProcessBuilder terminal = new ProcessBuilder("bash", "-o", "pipefail", "-c", script, line);
    terminal.environment().putAll(launch.environment());
    Child child = sandbox.start(terminal);

    child.awaitStdout("API_KEY:");
    child.write("hunter2\n").awaitStdout("\\[y/N]");
    Child.Exit exit = child.write(answer + "\n").finish();

    assertThat(exit.code()).isEqualTo(code);
    assertThat(exit.stdout()).contains("API_KEY=***").doesNotContain("hunter2");
    assertThat(parse(launch.run("server", "list", "--json").stdout()))
        .filteredOn(server -> server.get("name").asText().equals("weather"))
        .hasSize(saved);
  }

  private void configure(String more) {
    Sandbox.write(
        launch.home().resolve("config.json"),
        "{\"registry\": \"" + registry.url() + "\"" + more + "}");
  }

  private Child.Exit install(int code, String... arguments) {
    Child.Exit exit =
        launch.run(
            Stream.concat(Stream.of("registry", "install"), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(exit.code()).as(exit.stderr()).isEqualTo(code);
    return exit;
  }
}
