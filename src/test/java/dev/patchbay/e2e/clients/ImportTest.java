package dev.patchbay.e2e.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code patchbay import} brings in what the clients have, once. */
class ImportTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private final User user = new User(sandbox);

  @Test
  void itFindsTheFileOfEveryClientAndGoesOnPastABrokenOne() {
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    String apps = mac ? "Library/Application Support/" : "xdg/";
    user.launch.env("XDG_CONFIG_HOME", user.home + "/xdg").env("CODEX_HOME", user.home + "/cx");
    user.servers(apps + "Claude/claude_desktop_config.json", "'desktop': {'command': 'a'}");
    user.servers(".claude.json", "'code': {'command': 'b'}");
    user.write(".cursor/mcp.json", "{'mcpServers': {\n'broken' {}}}");
    user.write(apps + "Code/User/mcp.json", "// mine\n{'servers': {'vs': {'command': 'c'},}}");
    user.servers(".cline/data/settings/cline_mcp_settings.json", "'cline': {'command': 'd'}");
    user.write(".cline/mcp.json", "");
    user.servers(".codeium/windsurf/mcp_config.json", "'surf': {'serverUrl': 'http://a.test'}");
    user.servers(".gemini/settings.json", "'gemini': {'httpUrl': 'http://b.test'}");
    user.write("cx/config.toml", "[mcp_servers.codex]\ncommand = 'e'\ntool_timeout_sec = 7");
    user.write("xdg/zed/settings.json", "{'context_servers': {'zed': {'command': {'path': 'f'}}}}");
    user.write(".continue/config.yaml", "mcpServers:\n- {name: cont, command: g, args: [0x10]}");
    user.write("xdg/goose/config.yaml", "extensions:\n  goose: {cmd: h, enabled: false}");

    Child.Exit exit = user.launch.run("import");

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stdout()).containsPattern("\\.cursor/mcp.json\n.*\nfail +line 2: not valid");
    Map<String, ServerConfig> stored = user.stored();
    assertThat(stored)
        .containsOnlyKeys("desktop code vs cline surf gemini codex zed cont goose".split(" "));
    assertThat(stored.get("goose").isEnabled()).isFalse();
    assertThat(stored.get("codex").timeouts().quiet()).hasSeconds(7);
    assertThat(command("cont").args()).containsExactly("0x10");
  }

  @Test
  void itMergesTwinsSuffixesClashesAndAddsNothingTheSecondTime() {
    user.servers(user.inProject("home/config.json"), "'taken': {'command': 'mine'}");
    user.servers(
        ".claude.json",
        """
        'git': {'command': 'git-mcp', 'disabled': true}, 'db': {'command': 'db', 'args': ['one']},
        'taken': {'command': 'theirs'}, 'mine': {'command': 'mine'}""");
    user.servers(
        ".cursor/mcp.json",
        """
        'repo': {'type': 'stdio', 'command': 'git-mcp', 'timeout': 60},
        'db': {'command': 'db', 'args': ['two'], 'env': {'PATH': '/opt:${PATH}'}}""");

    assertThat(user.importing("--dry-run")).hasSize(6);
    assertThat(user.launch.home().toFile().list()).containsExactly("config.json");
    assertThat(user.importing())
        .containsExactlyInAnyOrder(
            "add repo repo",
            "merge git repo",
            "add db db",
            "suffix db db-2",
            "suffix taken taken-2",
            "present mine taken");
    assertThat(user.stored().get("repo").isEnabled()).isTrue();

    user.succeed("server", "set", "repo", "env.EDITED=yes");
    user.launch.env("PATH", System.getenv("PATH") + ":/elsewhere");
    assertThat(user.importing()).hasSize(6).allMatch(step -> step.startsWith("present"));
  }

  @Test
  void whatBelongsToAProjectComesOnlyWhenAskedFor() {
    Path other = sandbox.newFolder();
    user.write(
        ".claude.json",
        """
        {'mcpServers': {'files': {'command': 'fs', 'args': ['.']}},
         'projects': {'%s': {'mcpServers': {'local': {'command': 'l'}},
                             'disabledMcpServers': ['local']}}}"""
            .formatted(other));
    user.servers(user.inProject(".mcp.json"), "'shared': {'command': 's'}");

    assertThat(user.importing()).containsExactlyInAnyOrder("skip", "skip files", "skip local");
    assertThat(user.importing("--project")).hasSize(3).allMatch(step -> step.startsWith("add"));
    assertThat(command("files").cwd()).isEqualTo(user.launch.folder());
    assertThat(command("shared").cwd()).isEqualTo(user.launch.folder());
    assertThat(command("local").cwd()).isEqualTo(other);
    assertThat(user.stored().get("local").isEnabled()).isFalse();
  }

  @Test
  void anEntryKeepsItsMeaningAwayFromItsFolderAndEnvironmentAndShowsNoSecret() throws IOException {
    user.write("app/.vscode/.env", "BESIDE=hunter2-beside");
    user.write("app/keys.env", "FILED=hunter2-${NOT_A_VARIABLE}");
    Path file =
        user.servers(
            "app/.vscode/mcp.json",
            """
            's': {'command': '${workspaceFolder}/run', 'args': ['${env:SHELLS}'], 'cwd': 'sub',
                  'envFile': 'keys.env', 'env': {'A': '${BESIDE}', 'B': '${DOLLAR}'}},
            'unset': {'url': 'http://a.test/hunter2', 'headers': {'K': '${NOWHERE}'}}""");
    user.launch.env("SHELLS", "hunter2-shell").env("DOLLAR", "$HUNTER");

    Child.Exit exit = user.succeed("import", file.toString());

    assertThat(exit.stdout()).containsPattern("skip +unset +it needs NOWHERE");
    assertThat(exit.stdout() + exit.stderr()).doesNotContain("hunter2");
    assertThat(command("s"))
        .isEqualTo(
            new Target.Command(
                user.home + "/app/run",
                List.of("hunter2-shell"),
                Map.of(
                    "A", "hunter2-beside",
                    "B", "$HUNTER",
                    "FILED", "hunter2-${NOT_A_VARIABLE}",
                    "PATH", System.getenv("PATH")),
                user.home.resolve("app/sub")));
    for (File stored : user.launch.home().toFile().listFiles(File::isFile)) {
      assertThat(Files.readString(stored.toPath(), StandardCharsets.ISO_8859_1))
          .doesNotContain("hunter2");
    }
  }

  @Test
  void signInSettingsComeAlongAndTellServersApart() {
    user.launch.env("CLIENT_SECRET", "hunter2");
    user.servers(
        ".claude.json",
        """
        'plain': {'url': 'http://a.test'},
        'own': {'url': 'http://a.test', 'oauth': {'clientId': 'c', 'clientSecret': '${CLIENT_SECRET}'}}""");

    assertThat(user.importing()).containsExactly("add plain plain", "add own own");
    Target.Remote own = (Target.Remote) user.stored().get("own").target();
    assertThat(own.signIn().clientSecret()).isEqualTo("hunter2");
  }

  @Test
  void aRelativeScriptIsTiedToItsFolder() {
    user.write("app/server.js", "");
    user.importing(
        user.servers("app/mcp.json", "'s': {'command': 'node', 'args': ['server.js']}").toString());

    assertThat(command("s").cwd()).isEqualTo(user.home.resolve("app"));
  }

  @Test
  void mcpRemoteIsTakenOffUnlessSomethingWouldBeLost() {
    user.servers(
        ".cursor/mcp.json",
        """
        'header': {'command': 'npx', 'env': {'AUTH': 'Bearer t0ken'}, 'args': ['-y',
          'mcp-remote@0.1.29', 'http://a.test/', '--header', 'Authorization:${AUTH}', '--allow-http']},
        'windows': {'command': 'cmd', 'args': ['/c', 'npx', '-p', 'mcp-remote@latest', 'mcp-remote',
          'http://b.test/', '--transport', 'sse-only']},
        'line': {'command': 'pnpm dlx mcp-remote http://c.test/'},
        'option': {'command': 'npx', 'env': {'K': 'v'},
          'args': ['mcp-remote', 'http://d.test/', '--header', 'K:${K}', '--resource', 'r']},
        'port': {'command': 'mcp-remote', 'args': ['http://e.test/', '9696']},
        'ca': {'command': 'mcp-remote', 'args': ['http://f.test/'], 'env': {'NODE_EXTRA_CA_CERTS': '/ca'}}
        """);

    user.importing();

    Map<String, ServerConfig> stored = user.stored();
    assertThat(Stream.of("header", "windows", "line").map(name -> stored.get(name).target()))
        .containsExactly(
            remote("http://a.test/", Target.Wire.AUTO, Map.of("Authorization", "Bearer t0ken")),
            remote("http://b.test/", Target.Wire.SSE, Map.of()),
            remote("http://c.test/", Target.Wire.AUTO, Map.of()));
    assertThat(command("option").args()).contains("K:${K}", "--resource");
    assertThat(command("port").args()).contains("9696");
    assertThat(command("ca").env()).containsKey("NODE_EXTRA_CA_CERTS");
  }

  @Test
  void patchbayItselfStaysOut() {
    String key = user.succeed("key", "create").stdout().strip();
    user.servers(
        ".cursor/mcp.json",
        """
        'a': {'command': '/opt/patchbay', 'args': ['--config', 'other.json']},
        'b': {'url': 'http://localhost:12006/w/work/mcp'},
        'c': {'command': 'npx', 'args': ['mcp-remote', 'http://127.0.0.1:12006/sse', '9696']},
        'd': {'url': 'https://a.test/mcp', 'headers': {'Authorization': 'Bearer %s'}},
        'patchbay': {'url': 'http://localhost:3000/mcp'}"""
            .formatted(key));

    assertThat(user.importing())
        .containsExactly("skip a", "skip b", "skip c", "skip d", "add patchbay patchbay");
  }

  private Target.Command command(String name) {
    return (Target.Command) user.stored().get(name).target();
  }

  private static Target remote(String url, Target.Wire wire, Map<String, String> headers) {
    return Target.Remote.of(URI.create(url), wire, headers);
  }
}
