package dev.patchbay.e2e.dialects;

import static dev.patchbay.e2e.dialects.Project.address;
import static dev.patchbay.e2e.dialects.Project.server;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.config.Appearance;
import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerConfig.Startup;
import dev.patchbay.config.Target;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each client's way of writing a server reads as that client means it, with no warning. */
class ClientFilesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private final Project project = new Project(sandbox);

  @BeforeEach
  void setVariables() {
    project.environment.putAll(Map.of("KEY", "k y", "INPUT_API_KEY", "typed"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'command': 'x', 'env': {'PORT': 80, 'V': 1.10, 'ON': true}}     | x [] {PORT=80, V=1.10, ON=true}
      {'command': 'npx -y \\'a b\\' ${KEY}', 'args': ['c d', 1]}       | npx [-y, a b, k y, c d, 1] {}
      {'command': 'A=${KEY} x b=c'}                                    | x [b=c] {A=k y}
      {'command': {'path': 'x', 'args': ['a']}, 'settings': {}}        | x [a] {}
      {'transport': {'type': 'stdio', 'command': 'x'}, 'url': ''}      | x [] {}
      {'command': 'x', 'args': ['$KEY'], 'env': {'A': '$KEY', 'B': 'a$KEY'}} | x [$KEY] {A=k y, B=a$KEY}
      {'command': 'x', 'args': ['${input:api-key}', '${env:KEY}${/}']} | x [typed, k y/] {}
      {'command': 'x', '_comment': 'c', 'autoApprove': ['a'], 'headers': {}} | x [] {}
      {'serverUrl': 'http://h/', 'env': {'A': '${UNSET}'}}             | AUTO http://h/ {}
      {'httpUrl': 'http://h/', 'headers': {'A': 'Bearer $KEY'}}        | AUTO http://h/ {A=Bearer k y}
      {'url': 'http://h/', 'transport': 'http'}                        | HTTP http://h/ {}
      {'url': 'http://h/', 'type': 'streamableHttp'}                   | HTTP http://h/ {}
      {'url': 'http://h/', 'transportType': 'SSE'}                     | SSE http://h/ {}
      """)
  void anEntryMeansTheSameInEverySpelling(String entry, String expected) {
    Config config = project.withEntry(entry);

    assertThat(address(config)).isEqualTo(expected);
    assertThat(config.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      mcp.json      | {'servers': {'s': %s}, 'inputs': []}                        | 30    | 30
      settings.json | {'mcp': {'servers': {'s': %s}}, 'editor.tabSize': 2}        | 30    | 30
      settings.json | {'mcp.servers': {'s': %s}}                                  | 30    | 30
      settings.json | {'context_servers': {'s': %s}, 'theme': 'x', 'lsp': {}}     | 1800  | 1800
      settings.json | {'mcpServers': {'s': %s}, 'extensions': {'disabled': []}}   | 2000  | 2
      .mcp.json     | {'mcpServers': {'s': %s}}                                   | 3000  | 3
      cline.json    | {'mcpServers': {'s': %s}}                                   | 3600  | 3600
      cline.json    | {'mcpServers': {'s': %s}}                                   | '45'  | 45
      other.json    | {'mcpServers': {'s': %s}}                                   | 60000 | 60
      """)
  void serversAreFoundUnderEachKeyWithTimeoutsInTheClientsUnit(
      String file, String text, String timeout, int seconds) {
    Config config = project.read(file, text.formatted("{'command':'x','timeout':" + timeout + "}"));

    assertThat(server(config, "s").timeouts().quiet()).hasSeconds(seconds);
    assertThat(config.warnings()).isEmpty();
  }

  @Test
  void codexsToml() {
    Config config =
        project.read(
            "codex.toml",
            """
            \uFEFFmodel = "m"
            [plugins."a@b"]
            enabled = true
            [mcp_servers.s]
            url = "http://h/"
            bearer_token_env_var = "KEY"
            env_http_headers = { B = "KEY" }
            http_headers = { A = "1" }
            enabled_tools = ["a", "b"]
            disabled_tools = ["b"]
            startup_timeout_ms = 1500
            tool_timeout_sec = 7.0
            required = true
            [mcp_servers."my local"]
            command = 'C:\\x.exe'
            env_vars = ["UNSET", { name = "KEY", source = "local" }]
            enabled = false
            """);

    ServerConfig remote = server(config, "s");
    assertThat(address(config)).isEqualTo("AUTO http://h/ {A=1, B=k y, Authorization=Bearer k y}");
    assertThat(remote.appearance().onlyTools()).containsExactly("a", "b");
    assertThat(remote.appearance().hide()).containsExactly("b");
    assertThat(remote.timeouts().start()).hasMillis(1500);
    assertThat(remote.timeouts().quiet()).hasSeconds(7);
    assertThat(remote.startup()).isEqualTo(Startup.REQUIRED);
    assertThat(server(config, "my local").target())
        .isEqualTo(new Target.Command("C:\\x.exe", List.of(), Map.of("KEY", "k y"), null));
    assertThat(config.servers("default")).containsExactly(remote);
    assertThat(config.warnings()).isEmpty();
  }

  @Test
  void goosesYaml() {
    Config config =
        project.read(
            "config.yaml",
            """
            plugins: {/some/where: {enabled: true}}
            extensions:
              developer: {type: builtin, enabled: true}
              s: {type: stdio, name: S, cmd: x, envs: {A: 010, B: no}, env_keys: [KEY], available_tools: []}
              web: {type: streamable_http, uri: "http://h/", envs: {}, env_keys: [], bundled: null}
            """);

    assertThat(config.servers("default")).map(ServerConfig::name).containsExactly("s", "web");
    assertThat(address(config)).isEqualTo("x [] {A=010, B=no, KEY=k y}");
    assertThat(server(config, "s").appearance().onlyTools()).isEqualTo(Appearance.EVERY_TOOL);
    assertThat(config.warnings()).isEmpty();
  }

  @Test
  void continuesYamlWithAnchors() {
    Config config =
        project.read(
            "config.yml",
            """
            \uFEFFbase: &base
              type: sse
              url: http://other/
              requestOptions: {headers: {A: "${{ secrets.KEY }}"}}
            mcpServers:
              - name: s
                type: streamable-http
                <<: *base
                url: http://h/
            """);

    assertThat(address(config)).isEqualTo("HTTP http://h/ {A=k y}");
    assertThat(config.warnings()).isEmpty();
  }

  @Test
  void aProjectsFileRunsItsServersInTheProject() {
    project.write("token", "from a file\n");
    Config config =
        project.read(
            ".vscode/mcp.json",
            """
            {'inputs': [{'id': 'db', 'default': '${workspaceFolder}/db'}, {'id': 'api-key', 'default': 'no'}],
             'servers': {'s': {'command': '~/x', 'args': ['${input:db}', '${input:api-key}', '${file:token}']}}}
            """);

    Path folder = project.folder;
    List<String> args = List.of(folder + "/db", "typed", "from a file");
    assertThat(server(config, "s").target())
        .isEqualTo(new Target.Command(folder + "/home/x", args, Map.of(), folder));
  }

  @Test
  void geminiExpandsBareVariablesAndDisablesServersByName() {
    Config config =
        project.read(
            "home/.gemini/settings.json",
            """
            {'mcp': {'excluded': ['off']},
             'mcpServers': {'s': {'command': 'x', 'args': ['--key=$KEY']}, 'off': {'command': 'x'}}}
            """);

    assertThat(config.servers("default"))
        .map(ServerConfig::target)
        .containsExactly(new Target.Command("x", List.of("--key=k y"), Map.of(), null));
  }

  @Test
  void claudeCodeAddsTheServersOfTheCurrentProjectOnly() {
    Config config =
        project.read(
            ".claude.json",
            """
            {'mcpServers': {'s': {'command': 'user'}, 'off': {'command': 'x'}},
             'projects': {%s: {'mcpServers': {'s': {'command': 'local'}}, 'disabledMcpServers': ['off']},
                          '/elsewhere': {'mcpServers': {'other': {'command': 'x'}}}}}
            """
                .formatted(Json.tree(Path.of("").toAbsolutePath().toString())));

    assertThat(config.servers("default")).map(it -> it.target().label()).containsExactly("local");
  }

  @Test
  void aProgramWhosePathHasSpacesIsNotSplit() {
    Path program = project.write("My App/run it", "");
    project.environment.put("PATH", program.getParent().toString());

    assertThat(address(project.withEntry("{'command': '" + program + "'}")))
        .isEqualTo(program + " [] {}");
    assertThat(address(project.withEntry("{'command': 'run it'}"))).isEqualTo("run it [] {}");
  }

  @Test
  void toolsIsAnAllowListOrASetOfOverrides() {
    ServerConfig listed = server(project.withEntry("{'command':'x', 'tools': ['a*']}"), "s");
    ServerConfig renamed =
        server(
            project.withEntry(
                "{'command':'x', 'pin':true, 'lazy':true, 'tools':{'a':{'name':'b'}}}"),
            "s");

    assertThat(listed.appearance().onlyTools()).containsExactly("a*");
    assertThat(renamed.appearance().overrides())
        .isEqualTo(Map.of("a", new Appearance.ToolOverride("b", null)));
    assertThat(renamed.appearance().pinned()).isTrue();
    assertThat(renamed.startup()).isEqualTo(Startup.LAZY);
  }
}
