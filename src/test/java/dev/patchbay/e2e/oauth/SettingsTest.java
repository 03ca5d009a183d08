package dev.patchbay.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigFile;
import dev.patchbay.config.SignIn;
import dev.patchbay.config.Target;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the settings for both directions are read. */
class SettingsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Config read(String text) {
    Path file = Sandbox.write(sandbox.newFolder().resolve("mcp.json"), text.replace('\'', '"'));
    return ConfigFile.read(file, Map.of("SECRET", "hunter2"));
  }

  private static Config withEntry(String keys) {
    return read(
        "{'mcpServers': {'s': {'url': 'https://h/mcp', " + keys + "}, 'sound': {'command': 'x'}}}");
  }

  private static Target targetOf(Config config) {
    return config.workspaces().get(Config.DEFAULT_WORKSPACE).get(0).target();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'oauth': {'clientId': 'app', 'clientSecret': '${SECRET}', 'scopes': 'a b'}",
        "'oauth': {'enabled': true, 'clientId': 'app', 'clientSecret': 'hunter2', 'scopes': ['a', 'b']}",
        "'auth': {'CLIENT_ID': 'app', 'CLIENT_SECRET': '${env:SECRET}', 'scopes': ['a', 'b']}"
      })
  void eachClientsSpellingGivesTheSameSignIn(String keys) {
    Config config = withEntry(keys);

    assertThat(((Target.Remote) targetOf(config)).signIn())
        .extracting(SignIn::clientId, SignIn::clientSecret, SignIn::scopes)
        .containsExactly("app", "hunter2", List.of("a", "b"));
    assertThat(config.warnings()).isEmpty();
  }

  @Test
  void aMisspeltKeyIsPointedOut() {
    assertThat(withEntry("'oauth': {'clientScret': 'hunter2'}").warnings())
        .singleElement()
        .asString()
        .contains("Did you mean \"clientSecret\"?")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'oauth': {'issuer': 'login.example.com'}                 | needs a scheme
      'oauth': {'clientMetadataUrl': 'http://h/client.json'}   | needs https
      'oauth': {'redirectUri': 'https://h/callback'}           | on this machine
      'oauth': {'authorizationUrl': 'https://h/authorize'}     | needs a "tokenUrl"
      'oauth': {'grant': 'client_credentials'}                 | needs "clientId"
      'oauth': {'clientSecret': '${UNSET}'}                    | UNSET is not set
      'credentials': 'user', 'headers': {'Authorization': 'x'} | Remove one of the two
      """)
  void aFaultyEntrySaysHowToFixIt(String keys, String advice) {
    assertThat(((Target.Unusable) targetOf(withEntry(keys))).reason()).contains(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'rules': [{'user': '*'}]                                    | no "issuer"
      'issuer': 'https://h'                                       | nobody is let in
      'issuer': 'https://h', 'rules': [{'admin': true}]           | whom it is for
      'issuer': 'https://h', 'rules': [{'user': '*', 'tool': []}] | Did you mean "tools"?
      """)
  void aFaultyIdentityProviderIsRefused(String keys, String advice) {
    assertThatThrownBy(() -> read("{'mcpServers': {}, 'identityProvider': {" + keys + "}}"))
        .hasMessageContaining(advice);
  }

  @Test
  void aRemoteBridgeHasNoUseForVariables() {
    Child.Exit exit = sandbox.patchbay().run("--url", "http://127.0.0.1/mcp", "--env", "A=b");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains("--env is for -- COMMAND");
  }
}
