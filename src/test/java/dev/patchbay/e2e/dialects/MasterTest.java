package dev.patchbay.e2e.dialects;

import static dev.patchbay.e2e.dialects.Project.address;
import static dev.patchbay.e2e.dialects.Project.server;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.config.Config;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The config of Master MCP Server works as it is. */
@Tag("node")
class MasterTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** "hunter2 ${X}", sealed by Node's crypto module with the key "open sesame". */
  private static final String SEALED =
      "enc:gcm:G15KlYExXP+me2or17d6ZQMw2AhGsfQQZEsGmYBBacyBLAYvW/5LVQ==";

  private final Project project = new Project(sandbox);

  @BeforeEach
  void setVariables() {
    project.environment.put("KEY", "k");
  }

  @Test
  void theExampleInItsGuideStartsItsScript() throws IOException {
    Launch launch =
        sandbox
            .patchbay()
            .config(
                """
                {"servers": [{"id": "stdio-server", "type": "local",
                  "url": "file://./path/to/your/stdio-mcp-server.cjs",
                  "auth_strategy": "bypass_auth", "config": {"environment": {}, "args": []}}]}
                """);
    Path script =
        Sandbox.write(
            launch.folder().resolve("path/to/your/stdio-mcp-server.cjs"),
            Files.readString(Checkout.NODE_PROJECT.resolve("master/handshake-only.cjs")));

    Client client = launch.stdio().connect(LEGACY);

    Wait.until("the handshake", () -> Files.exists(script.resolveSibling("greeted")));
    assertThat(client.toolNames()).isEmpty();
  }

  @Test
  void scriptsAndUrlsAreServedFromYaml() {
    List<String> command = sandbox.mock("local").tools("process").start().command();
    Mock remote = sandbox.mock("remote").kind(ServerKind.LEGACY_HTTP).tools("whoami").start();
    Launch launch = sandbox.patchbay().env("MASTER_CONFIG_PATH", "master.yaml").env("KEY", "k");
    Sandbox.write(
        launch.folder().resolve("master.yaml"),
        """
        master_oauth: {client_id: unused, client_secret: "env:UNSET"}
        routing: {retry: {maxRetries: 2}}
        servers:
          - id: local
            type: local
            url: %s
            auth_strategy: bypass_auth
            config: {args: [%s, a b], environment: {TOKEN: "env:KEY"}}
          - {id: remote, type: local, url: "%s", auth_strategy: bypass_auth, config: {}}
        """
            .formatted(Path.of(command.get(1)).toUri(), command.get(2), remote.url()));
    Client client = launch.stdio().connect(LEGACY);

    JsonNode process = client.callTool("local__process").toolJson();

    assertThat(client.toolNames()).containsExactly("local__process", "remote__whoami");
    assertThat(process.get("argv")).containsExactly(Json.tree("a b"));
    assertThat(process.at("/env/TOKEN").asText()).isEqualTo("k");
    assertThat(client.callTool("remote__whoami").toolText()).isEqualTo("remote");
    assertThat(client.callTool("remote.whoami").toolText()).isEqualTo("remote");
  }

  @Test
  void itsPortIsServedAndADottedNameWorksInTheFirstCall() {
    Mock remote = sandbox.mock("remote").kind(ServerKind.LEGACY_HTTP).tools("a.b").start();
    Mock vacated = sandbox.mock("vacated").kind(ServerKind.LEGACY_HTTP).start();
    int port = URI.create(vacated.url()).getPort();
    vacated.stop();
    JsonNode servers = Json.tree(List.of(object("id", "my.server", "url", remote.url())));
    Launch launch =
        sandbox
            .patchbay()
            .config(object("hosting", object("port", port), "servers", servers).toString());

    Patchbay gateway = launch.listening(launch.spawn("serve"));

    assertThat(gateway.url().getPort()).isEqualTo(port);
    assertThat(gateway.client(LEGACY).callTool("my.server.a.b").toolText()).isEqualTo("remote:a.b");
  }

  @Test
  void serversMayComeFromTheEnvironmentAlone() {
    Mock remote = sandbox.mock("remote").kind(ServerKind.LEGACY_HTTP).tools("whoami").start();
    JsonNode entry =
        object("id", "s", "config", object("port", URI.create(remote.url()).getPort()));

    Client client =
        sandbox.patchbay().env("MASTER_SERVERS", "[" + entry + "]").stdio().connect(LEGACY);

    assertThat(client.toolNames()).containsExactly("s__whoami");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      type: npm, package: "@a/b", version: 1.10, config: {args: [c]}   | npx [-y, @a/b@1.10, c] {}
      type: pypi, package: a                                           | uvx [a] {}
      type: pypi, package: a, version: ">=2"                           | uvx [a>=2] {}
      type: docker, package: a, version: 2, config: {args: [c], environment: {B: "env:KEY"}} | docker [run, -i, --rm, -e, B, a:2, c] {B=k}
      type: npm, package: a, config: {port: 4001}                      | AUTO http://localhost:4001/mcp {}
      type: git, url: "https://h/a.git", config: {port: 4001}          | AUTO http://localhost:4001/mcp {}
      url: "http://h:4001/x", config: {port: 4001}, headers: {A: "env:KEY"} | AUTO http://h:4001/x {A=k}
      type: git, url: "https://h/a.git", branch: main                  | does not clone
      url: "http://h/", auth_strategy: master_oauth                    | forbids that. Use bypass_auth
      url: "http://h/", auth_strategy: proxy_oauth                     | does not sign in to servers
      url: "http://h/", auth_strategy: delegate_oauth                  | "headers"
      url: "env:UNSET"                                                 | UNSET is not set
      url: "file://${UNSET}/a.js"                                      | UNSET is not set
      """)
  void eachKindOfServerIsStartedReachedOrRefused(String keys, String expected) {
    Config config = project.read("master.yaml", "servers: [{id: s, " + keys + "}]");

    assertThat(address(config)).contains(expected);
    assertThat(config.warnings()).isEmpty();
  }

  @Test
  void aScriptThatIsNotInTheWorkingDirectoryIsFoundBesideTheConfig() {
    Path script = project.write("my server.js", "");
    project.environment.put("SCRIPT", "file://my%20server.js");

    Config config = project.read("master.yaml", "servers: [{id: s, url: 'env:SCRIPT'}]");

    assertThat(address(config)).isEqualTo("node [" + script + "] {}");
    assertThat(server(config, "s").appearance().aliases()).containsExactly("s.");
    assertThat(config.settings().builtinTools()).isEmpty();
  }

  @Test
  void anEncryptedValueNeedsItsKeyAndStaysSecret() {
    String text = "servers: [{id: s, url: 'file:///x', config: {args: ['" + SEALED + "']}}]";
    assertThat(address(project.read("m.yaml", text))).contains("MASTER_CONFIG_KEY is not set");

    project.environment.put("MASTER_SECRET_KEY", "wrong");
    assertThat(address(project.read("m.yaml", text))).contains("cannot be decrypted");

    project.environment.put("OWN", "open sesame");
    Config config = project.read("m.yaml", text + "\nsecurity: {config_key_env: OWN}");
    assertThat(address(config)).isEqualTo("node [/x, hunter2 ${X}] {}");
    assertThat(server(config, "s").secrets().redact("hunter2")).isEqualTo("[redacted]");
  }

  @Test
  void itsVariablesOverrideItsFile() {
    String text = "hosting: {platform: node}\nservers: [{id: old, url: 'file:///x'}]";
    assertThat(project.read("m.yaml", text).settings().hosting().port()).isEqualTo(3000);

    project.environment.put("MASTER_HOSTING_PORT", "3001");
    project.environment.put("MASTER_SERVERS_YAML", "- {id: s, url: 'http://h/'}");
    Config config = project.read("m.yaml", text);

    assertThat(config.settings().hosting().port()).isEqualTo(3001);
    assertThat(config.servers("default")).containsExactly(server(config, "s"));
  }
}
