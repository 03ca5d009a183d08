package dev.patchbay.e2e.dialects;

import static dev.patchbay.e2e.dialects.Project.address;
import static dev.patchbay.e2e.dialects.Project.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.testing.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is wrong with one entry costs only that server, and is said with its place and its fix. */
class FaultyEntryTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private final Project project = new Project(sandbox);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'npx x'                                              | must be an object
      {'comand': 'x'}                                      | Did you mean "command"?
      {'url': 'http://h/', 'type': 'streamable-htpp'}      | Did you mean "streamable-http"?
      {'command': 'x', 'disabled': 'true'}                 | without quotes
      {'command': 'x', 'timeout': 'soon'}                  | number of seconds
      {'command': 'x \\'hunter2'}                          | never closed
      {'command': 'cd a && x hunter2'}                     | "sh"
      {'command': 'x', 'tools': {'a': {'name': 'b c'}}}    | A-Z
      {'command': 'x', 'args': ['${input:api-key}']}       | INPUT_API_KEY is not set
      {'command': 'x', 'args': ['${command:pick}']}        | only VS Code
      {'command': 'x', 'envFile': 'absent.env'}            | absent.env: there is no such file
      {'url': 'http://h/', 'bearer_token_env_var': 'KEY'}  | KEY is not set
      """)
  void aFaultDisablesOnlyItsServer(String entry, String advice) {
    Config config = project.withEntry(entry);

    assertThat(address(config))
        .contains("mcp.json:2: server 's'", advice)
        .doesNotContain("hunter2");
    assertThat(server(config, "sound").target()).isInstanceOf(Target.Command.class);
  }

  @Test
  void aFileIsRefusedOnlyIfEveryEnabledEntryHasAMistake() {
    String text = "{'mcpServers': {'a': {}, 'off': {'command': 'x', 'disabled': true}, 's': %s}}";

    assertThat(project.read("mcp.json", text.formatted("{'command': '${UNSET}'}")).warnings())
        .isEmpty();
    assertThatThrownBy(() -> project.read("mcp.json", text.formatted("{'url': 1}")))
        .hasMessageContainingAll("server 'a'", "server 's'");
  }

  @Test
  void aDisabledEntryIsKeptAndNeverWarnedOf() {
    Config config = project.withEntry("{'command': 'x', 'agrs': ['a'], 'enabled': false}");

    assertThat(server(config, "s").startup()).isEqualTo(ServerConfig.Startup.DISABLED);
    assertThat(config.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'mcpservers': {}}                                               | mcpServers
      {'mcpServers': {}, 'limist': {}}                                 | limits
      {'workspaces': {'w': {'mcpServer': {}}}}                         | mcpServers
      {'mcpServers': {'s': {'command': 'x', 'agrs': ['a']}}}           | args
      {'mcpServers': {'s': {'command': 'x', 'disable': true}}}         | disabled
      {'servers': [{'id': 's', 'url': 'file://x', 'config': {'enviroment': {}}}]} | environment
      """)
  void aLikelyTypoGetsASuggestion(String text, String meant) {
    assertThat(project.read("mcp.json", text).warnings())
        .singleElement()
        .asString()
        .contains("mcp.json:1", "Did you mean \"" + meant + "\"?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      a.json | `{\\n'key': hunter2}`                | :2: a word is not valid JSON
      a.yaml | `a: 1\\nkey: hunter2: x`             | :2: not valid YAML
      a.yaml | `a: 1\\nkey: *hunter2`               | not valid YAML
      a.yaml | `key: hunter2\\nkey: hunter2`        | :2: "key" is there twice
      a.toml | `a = 1\\nkey = hunter2`              | :2: not valid TOML
      """)
  void aSyntaxErrorHasItsLineButNotItsText(String file, String text, String message) {
    assertThatThrownBy(() -> project.read(file, text.replace("\\n", "\n")))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll(file, message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'command': 'patchbay'}                                                          | true
      {'command': '/opt/patchbay', 'args': ['--config=${workspaceFolder}/mcp.json']}   | true
      {'command': 'java -jar lib/patchbay.jar mcp.json', 'cwd': '.'}                   | true
      {'command': 'patchbay', 'args': ['other.json']}                                  | false
      {'command': 'patchbay', 'env': {'PATCHBAY_HOME': '/other'}}                      | false
      {'command': 'patchbay', 'env': {'PLUGGEDIN_API_KEY': 'k'}}                       | false
      {'command': 'patchbay --url http://h/'}                                          | false
      {'command': 'patchbay -- x mcp.json', 'cwd': '.'}                                | false
      {'command': 'patchbay vulnmatter'}                                               | false
      """)
  void onlyAnEntryThatStartsThisSameGatewayIsSkipped(String entry, boolean skipped) {
    Config config = project.withEntry(entry);

    assertThat(config.servers("default")).hasSize(skipped ? 1 : 2);
    assertThat(config.warnings()).hasSize(skipped ? 1 : 0).allMatch(it -> it.contains("'s'"));
  }
}
