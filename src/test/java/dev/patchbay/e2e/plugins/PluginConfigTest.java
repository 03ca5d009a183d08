package dev.patchbay.e2e.plugins;

import static dev.patchbay.e2e.plugins.Entries.config;
import static dev.patchbay.e2e.plugins.Entries.plugin;
import static dev.patchbay.e2e.plugins.Entries.success;
import static dev.patchbay.e2e.plugins.Entries.tool;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A Modular MCP Server's config, used as its manual uses it. */
class PluginConfigTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final ObjectNode ECHO = plugin("utils", tool("echo"));

  @Test
  void exactlyTheEnabledToolsAreOfferedUnprefixedUnderTheServersName() {
    Launch launch = sandbox.patchbay();
    ObjectNode utils =
        plugin(
            "utils",
            tool("echo"),
            object("name", "calculate"),
            tool("timestamp", "enabled", false));
    ObjectNode off = plugin("http", tool("http_get")).put("enabled", false);
    write(
        launch.folder().resolve("my-config.json"),
        object("server", object("name", "desk", "version", "2.1.0"), "plugins", List.of(utils, off))
            .toString());

    Client client = launch.options("my-config.json").stdio().connect(LEGACY);

    assertThat(client.toolNames()).containsExactly("echo", "calculate");
    assertThat(client.callTool("timestamp").errorMessage()).contains("timestamp");
    assertThat(client.greeting().at("/serverInfo/name").asText()).isEqualTo("desk");
    assertThat(client.greeting().at("/serverInfo/version").asText()).isEqualTo("2.1.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          DEBUG | initialize | {}                                            | /capabilities/tools/listChanged | true
          ERROR | tools/list | {}                                            | /tools/0/name   | echo
          WARN  | tools/call | {'name':'echo','arguments':{'message':'Hi!'}} | /content/0/text | Hi!
          """)
  void oneLinePipedInGetsItsAnswerAndNothingElse(
      String logLevel, String method, String params, String pointer, String expected) {
    JsonNode request = object("jsonrpc", "2.0", "id", 7, "method", method, "params", json(params));

    Child.Exit exit =
        sandbox
            .patchbay()
            .config(config(ECHO))
            .env("LOG_LEVEL", logLevel)
            .spawn()
            .write(request + "\n")
            .finish();

    assertThat(exit.code()).isZero();
    assertThat(Message.parse(exit.stdout()).result().at(pointer).asText()).isEqualTo(expected);
    assertThat(exit.stderr().isEmpty()).isEqualTo(!logLevel.equals("DEBUG"));
  }

  @Test
  @Tag("node")
  void pluginsStandBesideServers() {
    Config config = Config.of(sandbox.mock("mock").start()).set("plugins", List.of(ECHO));

    Client client = sandbox.patchbay(config).serve().connect(MODERN);

    assertThat(client.toolNames()).contains("echo", "mock__echo");
    assertThat(success(client.callTool("echo", "message", "both"))).isEqualTo("both");
  }

  @Test
  void aFaultyPluginDisablesOnlyItselfAndIsNamed() {
    Map<ObjectNode, String> faults =
        Map.ofEntries(
            Map.entry(
                plugin("filesystem", tool("read_file", "allowedPath", List.of("."))),
                "Did you mean \"allowedPaths\""),
            Map.entry(
                plugin("filesystem", tool("read_file", "allowedPaths", "data")), "must be a list"),
            Map.entry(
                plugin("filesystem", tool("write_file", "readonly", "true")), "must be a boolean"),
            Map.entry(
                plugin("filesystem", tool("write_file")).put("readOnly", true),
                "Did you mean \"readonly\""),
            Map.entry(
                plugin("filesystem", tool("read_file", "allowedPaths", List.of("${NOT_SET}"))),
                "NOT_SET is not set"),
            Map.entry(plugin("shell", tool("exec_command")), "allowedCommands"),
            Map.entry(plugin("http", tool("http_get", "allowedDomains", null)), "is null"),
            Map.entry(
                plugin("http", tool("http_get", "allowedDomains", List.of("https://a.test"))),
                "takes hosts"),
            Map.entry(plugin("utils", tool("calculate", "enabled", "false")), "must be a boolean"),
            Map.entry(
                plugin("utils", object("name", "calculate", "enable", false)),
                "Did you mean \"enabled\""),
            Map.entry(plugin("utils", tool("calculate"), tool("calculate")), "repeated"),
            Map.entry(plugin("utils", tool("calculate")).put("type", "native"), "native"),
            Map.entry(plugin("absent.jar", tool("anything")), "there is no file"));
    List<ObjectNode> faulty = List.copyOf(faults.keySet());
    Stream<ObjectNode> named =
        faulty.stream().map(entry -> entry.deepCopy().put("name", "p" + faulty.indexOf(entry)));
    JsonNode[] all =
        Stream.concat(named, Stream.of(ECHO, json("'not an object'"))).toArray(JsonNode[]::new);

    Patchbay patchbay = sandbox.patchbay().config(config(all)).stdio();

    assertThat(patchbay.connect(LEGACY).toolNames()).containsExactly("echo");
    faults.forEach(
        (entry, reason) ->
            assertThat(
                    patchbay
                        .process()
                        .awaitStderr("Server 'p" + faulty.indexOf(entry) + "'.*")
                        .group())
                .contains(reason));
  }

  @Test
  void aRequiredPluginThatCannotLoadEndsPatchbay() {
    ObjectNode missing = plugin("absent.jar", tool("anything")).put("required", true);

    Child.Exit exit = sandbox.patchbay().config(config(ECHO, missing)).run();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stderr()).contains("absent.jar");
  }

  @Test
  void aMisspeltToolGetsASuggestionAndAnEditTakesEffect() {
    Launch launch =
        sandbox.patchbay().config(config(plugin("utils", tool("echo"), tool("calculte"))));
    write(launch.folder().resolve("plugins/utils.js"), "throw new Error('the old copy ran');");
    Patchbay patchbay = launch.stdio();
    Client client = patchbay.connect(LEGACY);

    assertThat(client.toolNames()).containsExactly("echo");
    patchbay.process().awaitStderr("calculte.*Did you mean \"calculate\"");
    patchbay.process().awaitStderr("utils.js is passed over");

    write(launch.configFile(), config(plugin("utils", tool("calculate"))));

    Wait.eventually(() -> assertThat(client.toolNames()).containsExactly("calculate"));
  }
}
