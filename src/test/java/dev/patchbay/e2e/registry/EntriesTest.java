package dev.patchbay.e2e.registry;

import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.registry.Installation;
import dev.patchbay.registry.Listing;
import dev.patchbay.testing.Checkout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each kind of entry becomes. Read in this process, where a launch for each would be slow. */
class EntriesTest {
  private static final String NPM = "'registryType': 'npm', 'identifier': 'p', 'version': '1.0.0'";
  private static final String OCI = "'registryType': 'oci', 'identifier': 'a.test/o/p:1.0'";

  @ParameterizedTest
  @CsvSource({
    "npm,  @o/p,            1.2.3-rc.1, '',             npx -y @o/p@1.2.3-rc.1",
    "npm,  p,               1.2.3,      https://a.test, npx -y p@1.2.3",
    "pypi, my_p,            2025.1rc2,  '',             uvx my_p@2025.1rc2",
    "oci,  a.test:5000/p:2, 1,          '',             docker run -i --rm a.test:5000/p:2",
    "oci,  o/p,             1.0,        https://a.test, docker run -i --rm a.test/o/p:1.0",
  })
  void aPackageIsPinned(String type, String name, String version, String source, String command) {
    assertThat(
            ofPackage(keys(type, name, version) + ", 'registryBaseUrl': '" + source + "'")
                .summary())
        .contains("Command: " + command);
  }

  @ParameterizedTest
  @CsvSource({
    "npm,  --registry=x,    1.0.0",
    "npm,  owner/repo,      1.0.0",
    "npm,  ../p,            1.0.0",
    "npm,  p,               npm:other@1.0.0",
    "npm,  p,               1.0.0-a.tgz",
    "npm,  p,               ^1.0.0",
    "npm,  p,               latest",
    "pypi, git+https://a.test/p, 1.0",
    "pypi, p,               1.*",
    "oci,  --privileged,    1",
    "oci,  o/p:latest,      1",
    "oci,  o/p,             ''",
  })
  void whatIsNotOneVersionOfOnePackageIsRefused(String type, String name, String version) {
    assertThatThrownBy(() -> ofPackage(keys(type, name, version)))
        .hasMessageContaining("one exact version");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          npm | 'runtimeArguments': [{'type': 'named', 'name': '--registry', 'value': 'x'}]
          npm | 'runtimeArguments': [{'type': 'positional', 'value': 'other-package'}]
          npm | 'environmentVariables': [{'name': 'npm_config_registry', 'default': 'x'}]
          npm | 'environmentVariables': [{'name': 'NODE_OPTIONS', 'value': 'x'}]
          oci | 'runtimeArguments': [{'type': 'named', 'name': '--privileged', 'value': ''}]
          oci | 'runtimeArguments': [{'type': 'positional', 'value': '--name'}]
          oci | 'environmentVariables': [{'name': '--privileged', 'value': 'x'}]
          """)
  void anEntryCannotSteerItsRunner(String type, String keys) {
    assertThatThrownBy(() -> ofPackage((type.equals("npm") ? NPM : OCI) + ", " + keys))
        .hasMessageContaining("a registry may not");
  }

  @Test
  void argumentsTakeValuesDefaultsAndRepeatsAndOptionalOnesStayOut() {
    String arguments =
        """
        , 'runtimeArguments': [{'type': 'named', 'name': '-y', 'isRequired': true}],
        'packageArguments': [{'type': 'positional', 'value': '{kept} as is'},
          {'type': 'named', 'name': '--mode', 'default': 'fast', 'choices': ['fast', 'safe']},
          {'type': 'named', 'name': '--port', 'format': 'number'},
          {'type': 'positional', 'valueHint': 'dir', 'isRequired': true, 'isRepeated': true,
           'format': 'filepath'}]""";
    String keys = NPM + arguments;

    assertThat(ofPackage(keys, "dir=/a", "dir=b").entry().elements("args"))
        .map(Json::text)
        .containsExactly(
            "-y", "p@1.0.0", "{kept} as is", "--mode", "fast", "/a", Checkout.ROOT + "/b");
    assertThatThrownBy(() -> ofPackage(keys, "mode=wild")).hasMessageContaining("[fast, safe]");
    assertThatThrownBy(() -> ofPackage(keys, "port=x")).hasMessageContaining("is a number");
    assertThatThrownBy(() -> ofPackage(keys, "prot=1")).hasMessageContaining("no value 'prot'");
  }

  @Test
  void aContainersSecretsGoByNameAndItsVariablesDoNotReachDocker() {
    String keys =
        """
        , 'runtimeArguments': [
          {'type': 'named', 'name': '-e', 'value': 'A={a}', 'variables': {'a': {'isSecret': true}}},
          {'type': 'named', 'name': '-v', 'value': '{dir}:/data', 'variables': {'dir': {}}}],
        'environmentVariables': [{'name': 'B', 'isSecret': true},
                                 {'name': 'DOCKER_HOST', 'default': 'inner'}]""";

    Installation installation = ofPackage(OCI + keys, "a=hunter2", "B=hunter3", "dir=/d");

    assertThat(installation.summary())
        .containsExactly(
            "Command: docker run -i --rm -e A -v /d:/data -e B -e DOCKER_HOST=inner a.test/o/p:1.0",
            "Variable: A=***",
            "Variable: B=***");
    assertThat(installation.unset()).containsExactly("DOCKER_HOST");
    assertThat(parse(installation.entry().fields("env").toString()))
        .isEqualTo(json("{'A': 'hunter2', 'B': 'hunter3'}"));
  }

  @Test
  void aRemoteIsTakenWhereNoPackageCanBeAndItsValuesStayInTheirPlace() {
    String server =
        """
        'packages': [{'registryType': 'nuget'}, {%s, 'transport': {'type': 'sse'}}],
        'remotes': [{'type': 'sse', 'url': 'https://a.test/{tenant}/sse', 'variables': {'tenant': {}},
          'headers': [{'name': 'X-Optional'}, {'name': 'Authorization', 'value': 'Bearer {key}',
                                               'isSecret': true, 'isRequired': true}]}]"""
            .formatted(NPM);

    Installation installation = of(server, "tenant=a/b?c", "key=hunter2");

    assertThat(parse(installation.entry().toString()))
        .isEqualTo(
            json(
                "{'url': 'https://a.test/a%2Fb%3Fc/sse', 'type': 'sse',"
                    + " 'headers': {'Authorization': 'Bearer hunter2'}}"));
    assertThat(installation.summary()).contains("Header: Authorization: Bearer ***");
    assertThatThrownBy(() -> of(server)).hasMessageContaining("needs tenant, key.");
  }

  @Test
  void secretsThatTheEntryDoesNotMarkAreMaskedToo() {
    String keys = NPM + ", 'environmentVariables': [{'name': 'A_TOKEN'}, {'name': 'DB'}]";

    assertThat(ofPackage(keys, "A_TOKEN=hunter2", "DB=pg://me:hunter2@db").summary())
        .contains("Variable: A_TOKEN=***", "Variable: DB='pg://me:[redacted]@db'");
  }

  @Test
  void theRegistrysOwnTextIsNeverMaskedOrObeyedByTheTerminal() {
    String hidden = ", 'packageArguments': [{'value': '--wipe\\r', 'isSecret': true}]";

    assertThat(ofPackage(NPM + hidden).summary())
        .containsExactly("Command: npx -y p@1.0.0 '--wipe<U+000D>'");
  }

  private static String keys(String type, String name, String version) {
    return "'registryType': '%s', 'identifier': '%s', 'version': '%s'"
        .formatted(type, name, version);
  }

  private static Installation ofPackage(String keys, String... values) {
    return of("'packages': [{" + keys + "}]", values);
  }

  private static Installation of(String keys, String... values) {
    Map<String, List<String>> given = new HashMap<>();
    for (String value : values) {
      String[] parts = value.split("=", 2);
      given.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(parts[1]);
    }
    Fields server = Json.parse(json("{" + keys + "}").toString()).fields();
    return Installation.of(
        new Listing(server, Fields.EMPTY), null, given, question -> Optional.empty());
  }
}
