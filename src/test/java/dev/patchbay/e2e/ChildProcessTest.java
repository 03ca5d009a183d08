package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How a stdio server is found and started, and what it is given. */
@Tag("node")
class ChildProcessTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void argumentsArriveVerbatimWithNoShell() {
    List<String> arguments =
        List.of("a b", "x&y", "", "*", "$HOME", "`id`", "\"quoted\"", "--", "a;b|c", "é😀");
    Mock server = sandbox.mock("mock").start();
    ObjectNode entry = server.entry();
    arguments.forEach(entry.withArrayProperty("args")::add);

    JsonNode process = describeProcess(sandbox.patchbay(new Config().server("mock", entry)));

    assertThat(process.get("argv")).isEqualTo(Json.tree(arguments));
  }

  @Test
  void aChildGetsABaseEnvironmentAndItsOwnButNoOtherVariables() {
    Path folder = sandbox.newFolder();
    Config config =
        new Config()
            .server(
                sandbox.mock("mock").start(),
                "env",
                object("OWN", "mine", "LANG", "C"),
                "cwd",
                folder.toString());
    Launch launch =
        sandbox
            .patchbay(config)
            .env("UNRELATED_TOKEN", "private")
            .env("LANG", "C.UTF-8")
            .env("TMPDIR", folder.toString())
            .env("NO_PROXY", "127.0.0.1");

    JsonNode process = describeProcess(launch);

    JsonNode env = process.get("env");
    assertThat(List.of("PATH", "HOME", "TMPDIR", "NO_PROXY"))
        .allSatisfy(
            name ->
                assertThat(env.path(name).textValue()).isEqualTo(launch.environment().get(name)));
    assertThat(env.path("OWN").asText()).isEqualTo("mine");
    assertThat(env.path("LANG").asText()).isEqualTo("C");
    assertThat(env.fieldNames()).toIterable().doesNotContain("UNRELATED_TOKEN", "PATCHBAY_HOME");
    assertThat(process.get("cwd").asText()).isEqualTo(folder.toString());
  }

  @Test
  void aCommandIsLookedUpOnTheServersOwnPath() throws IOException {
    Path bin = sandbox.newFolder().resolve("my bin");
    Files.createSymbolicLink(
        Files.createDirectory(bin).resolve("private-node"), Path.of(Checkout.program("node")));
    Config config =
        new Config()
            .server(
                sandbox.mock("mock").start(),
                "command",
                "private-node",
                "env",
                object("PATH", bin.toString()));

    assertThat(describeProcess(sandbox.patchbay(config)).at("/env/PATH").asText())
        .isEqualTo(bin.toString());
  }

  @Test
  void aCommandThatIsNotFoundIsReportedWithTheFoldersSearched() {
    JsonNode entry =
        object("command", "no-such-program", "env", object("PATH", "/first/bin:/second/bin"));

    Patchbay gateway = sandbox.patchbay(new Config().server("lost", entry)).stdio();

    assertThat(gateway.connect(LEGACY).toolNames()).isEmpty();
    gateway.process().awaitStderr("lost.*no-such-program.*/first/bin.*/second/bin");
  }

  @Test
  void aServerThatDiesAtOnceIsReportedWithItsLastWords() {
    Mock server = sandbox.mock("doomed").option("failOnStart", "boom").start();

    Patchbay gateway = sandbox.patchbay(Config.of(server)).stdio();

    assertThat(gateway.connect(LEGACY).toolNames()).isEmpty();
    gateway.process().awaitStderr("doomed.*boom");
  }

  private static JsonNode describeProcess(Launch launch) {
    return launch.stdio().connect(LEGACY).callTool("mock__process").toolJson();
  }
}
