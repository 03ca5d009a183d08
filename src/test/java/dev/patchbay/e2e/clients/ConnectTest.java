package dev.patchbay.e2e.clients;

import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.config.ClientFile;
import dev.patchbay.config.Target;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code patchbay connect} gives a client an entry that starts, and loses nothing of its file. */
class ConnectTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private final User user = new User(sandbox);

  @Test
  @Tag("node")
  void afterMovingInTheClientGetsItsToolsUnderABareEnvironment() throws IOException {
    Mock mock = sandbox.mock("notes").tools("echo").start();
    ObjectNode entry = mock.entry().put("command", "node");
    Path file = user.write(".cursor/mcp.json", object("mcpServers", object("notes", entry)) + "");
    user.succeed("import");
    user.succeed("connect", "cursor", "--write");

    JsonNode servers = parse(Files.readString(file)).get("mcpServers");
    assertThat(servers.fieldNames()).toIterable().containsExactly("patchbay");
    ProcessBuilder client = bare(servers.at("/patchbay/command").asText());
    servers
        .at("/patchbay/env")
        .forEachEntry((name, value) -> client.environment().put(name, value.asText()));
    Child gateway =
        sandbox.start(client).write("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n");

    assertThat(gateway.awaitStdout(".*\"result\".*").group()).contains("notes__echo");
  }

  @Test
  void theEntryRunsTheLastBuildThoughTheSourcesAreNewer() throws IOException {
    Path checkout = sandbox.newFolder();
    Path launcher = Files.copy(Checkout.LAUNCHER, checkout.resolve("patchbay"));
    Sandbox.write(checkout.resolve("src/main/Changed.java"), "");
    ProcessBuilder client = bare(launcher.toString(), "--version");
    client.environment().put("JAVA_HOME", System.getProperty("java.home"));
    client.environment().put("PATCHBAY_BUILD", "never");

    assertThat(sandbox.start(client).finish().stderr()).contains("nothing is built yet");

    Files.createSymbolicLink(checkout.resolve(".build"), Checkout.ROOT.resolve(".build"));
    Child.Exit exit = sandbox.start(client).finish();
    assertThat(exit.stdout()).startsWith("patchbay ");
    assertThat(exit.stderr()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "vscode, json, servers",
    "codex, toml, mcp_servers",
    "continue, yaml, mcpServers",
    "goose, yaml, extensions"
  })
  void stdoutIsAFileInTheClientsFormat(String client, String format, String key)
      throws IOException {
    String config = "my \"odd\" \\ é.json";
    user.write(user.inProject(config), "{'workspaces': {'work': {}}}");

    String printed =
        user.succeed("connect", client, "--config", config, "--workspace", "work").stdout();

    assertThat(printed).contains(key);
    Path file = Sandbox.write(user.home.resolve("pasted." + format), printed);
    Target.Command entry =
        (Target.Command) ClientFile.read(file, true, Map.of()).servers().get(0).server().target();
    assertThat(entry.program()).isEqualTo(Checkout.LAUNCHER.toRealPath().toString());
    assertThat(entry.args())
        .containsExactly("--config", user.inProject(config), "--workspace", "work");
    assertThat(entry.env())
        .containsKey("JAVA_HOME")
        .containsEntry("PATCHBAY_BUILD", "never")
        .containsEntry("PATCHBAY_HOME", user.launch.home().toString());
  }

  @Test
  void writingReplacesOnlyWhatIsServedAndKeepsTheRestTheModeAndTheLink() throws IOException {
    String head = "\uFEFF{\n\t'big': 9007199254740993, 'rate': 1.10, 'half': '\\ud83d',\n";
    String off = "\t\t'off': {'command': 'o', 'disabled': true}";
    Path real =
        user.write(
            "dotfiles/claude.json",
            head
                + "\t'mcpServers': {\n\t\t'on': {'command': 'n'},\n"
                + off
                + "\n\t},\n\t'z': 1e3\n}");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(user.home.resolve(".claude.json"), real);
    user.succeed("import");
    String before =
        Files.readString(real).replace("\"on\":", "\"new\": {\"url\": \"http://a.test\"}, \"on\":");
    Files.writeString(real, before);

    user.succeed("connect", "claude-code", "--write");

    String after = Files.readString(real);
    assertThat(after)
        .startsWith(head.replace('\'', '"'))
        .contains(off.replace('\'', '"'), "\n\t\t\"patchbay\": {\n\t\t\t\"type\": \"stdio\"")
        .endsWith("\n\t\t}\n\t},\n\t\"z\": 1e3\n}");
    assertThat(parse(after.substring(1)).get("mcpServers").fieldNames())
        .toIterable()
        .containsExactly("new", "off", "patchbay");
    assertThat(link).isSymbolicLink();
    assertThat(mode(real)).isEqualTo("rw-r-----");
    Path backup = Path.of(link + ".patchbay-backup");
    assertThat(mode(backup)).isEqualTo("rw-------");

    assertThat(user.succeed("connect", "claude-code", "--write").stderr()).contains("up to date");
    user.succeed("connect", "claude-code", "--write", "--workspace", "default");
    assertThat(Files.readString(backup)).isEqualTo(before);
    assertThat(Files.readString(Path.of(backup + "-2"))).isEqualTo(after);
  }

  @Test
  void withNoFileYetItMakesOne() throws IOException {
    user.succeed("connect", "zed", "--write");

    JsonNode file = parse(Files.readString(user.home.resolve(".config/zed/settings.json")));
    assertThat(file.at("/context_servers/patchbay/command").asText()).endsWith("/patchbay");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          cursor | .cursor/mcp.json   | {'mcpServers': {}} // mine                      | comments
          cursor | .cursor/mcp.json   | {'mcpServers': {'patchbay': {'command': 'x'}}}  | other server
          cursor | .cursor/mcp.json   | {'mcpServers': {                                | not valid JSON
          codex  | .codex/config.toml | model = 'm'                                     | plain JSON
          """)
  void aFileThatWouldLoseSomethingIsLeftAlone(
      String client, String name, String text, String reason) {
    Path file = user.write(name, text);

    Child.Exit exit = user.launch.run("connect", client, "--write");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains(reason);
    assertThat(file).hasContent(text.replace('\'', '"'));
  }

  @Test
  void theFileThatPatchbayServesFromIsNotEmptied() {
    Path file = user.servers(".cursor/mcp.json", "'only': {'command': 'x'}");

    Child.Exit exit = user.launch.run("connect", "cursor", "--write", "--config", file.toString());

    assertThat(exit.stderr()).contains("reads its servers from it");
    assertThat(file).content().contains("only");
  }

  private static ProcessBuilder bare(String... command) {
    ProcessBuilder process = new ProcessBuilder(command).directory(new File("/"));
    process.environment().clear();
    process.environment().put("PATH", "/usr/bin:/bin");
    return process;
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
