package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The {@code Mcp-*} headers that repeat a modern request's body: checked coming in, written going
 * out.
 */
@Tag("node")
class MirroredHeadersTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final JsonNode QUERY_TOOL =
      json(
          """
          {'name':'query', 'inputSchema':{'type':'object', 'properties':{
            'region':{'type':'string', 'x-mcp-header':'Region'},
            'dryRun':{'type':'boolean', 'x-mcp-header':'Dry-Run'},
            'page':{'type':'object', 'properties':{'size':{'type':'integer', 'x-mcp-header':'Size'}}}}}}
          """);
  private static final JsonNode INVALID_TOOL =
      json(
          """
          {'name':'invalid', 'inputSchema':{'type':'object', 'properties':{
            'region':{'type':'string', 'x-mcp-header':'Not a token'}}}}
          """);

  private static Mock server;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    server =
        sandbox
            .mock("db")
            .kind(ServerKind.MODERN_HTTP)
            .tools(QUERY_TOOL, INVALID_TOOL)
            .prompts("greet")
            .resources("doc://größe")
            .start();
    gateway = sandbox.patchbay(Config.of(server)).serve();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void theServerGetsHeadersThatNameItsOwnTool(Era era) {
    gateway.connect(era).callTool("db__query").result();

    Journal.Event call = server.journal().last("tools/call");
    assertThat(call.header("mcp-protocol-version")).isEqualTo(MODERN.version());
    assertThat(call.header("mcp-method")).isEqualTo("tools/call");
    assertThat(call.header("mcp-name")).isEqualTo("query");
    assertThat(call.header("mcp-param-region")).isNull();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aNameThatIsNotAsciiTravelsEncoded(Era era) {
    gateway.connect(era).readResource("doc://größe").result();

    assertThat(server.journal().last("resources/read").header("mcp-name"))
        .isEqualTo("=?base64?ZG9jOi8vZ3LDtsOfZQ==?=");
  }

  static Stream<Arguments> parameters() {
    return Stream.of(
        arguments("{'region':'us-west1'}", "Region", "us-west1"),
        arguments("{'region':'Hello, 世界'}", "Region", "=?base64?SGVsbG8sIOS4lueVjA==?="),
        arguments("{'region':' padded '}", "Region", "=?base64?IHBhZGRlZCA=?="),
        arguments("{'region':'line1\\nline2'}", "Region", "=?base64?bGluZTEKbGluZTI=?="),
        arguments(
            "{'region':'=?base64?literal?='}", "Region", "=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?="),
        arguments("{'region':null}", "Region", null),
        arguments("{'dryRun':false}", "Dry-Run", "false"),
        arguments("{'page':{'size':-7}}", "Size", "-7"));
  }

  @ParameterizedTest
  @MethodSource("parameters")
  void parameterHeadersAreWrittenForALegacyClient(String arguments, String header, String value) {
    gateway.connect(LEGACY).request(query(arguments)).result();

    assertThat(parameterHeaderAtServer(header)).isEqualTo(value);
  }

  @ParameterizedTest
  @MethodSource("parameters")
  void parameterHeadersFromAModernClientAreAccepted(String arguments, String header, String value) {
    gateway.client(MODERN).request(query(arguments).header("Mcp-Param-" + header, value)).result();

    assertThat(parameterHeaderAtServer(header)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "MCP-Protocol-Version,",
    "MCP-Protocol-Version, 2025-11-25",
    "Mcp-Method,",
    "Mcp-Method, tools/list",
    "Mcp-Method, TOOLS/CALL",
    "Mcp-Name,",
    "Mcp-Name, query",
    "Mcp-Param-Region,",
    "Mcp-Param-Region, west",
    "Mcp-Param-Region, =?base64?!!!?=",
    "Mcp-Param-Size, 3"
  })
  void aHeaderThatIsMissingOrWrongStopsTheCall(String header, String value) {
    int callsBefore = server.journal().received("tools/call").size();

    Call call =
        gateway
            .client(MODERN)
            .start(
                query("{'region':'east'}")
                    .header("Mcp-Param-Region", "east")
                    .header(header, value));

    assertThat(call.exchange().status()).isEqualTo(400);
    assertThat(call.reply().errorCode()).isEqualTo(-32020);
    assertThat(server.journal().received("tools/call")).hasSize(callsBefore);
  }

  @Test
  void promptsAndResourcesAreHeldToTheirNameHeaderToo() {
    Client client = gateway.client(MODERN);

    assertThat(
            List.of(
                Request.of("prompts/get", "name", "db__greet"),
                Request.of("resources/read", "uri", "doc://größe")))
        .map(request -> client.request(request.header("Mcp-Name", "other")).errorCode())
        .containsOnly(-32020);
  }

  @Test
  void aToolWithAnInvalidHeaderNameIsLeftOutWithAWarning() {
    assertThat(gateway.connect(LEGACY).toolNames()).containsExactly("db__query");
    gateway.process().awaitStderr("invalid");
  }

  private static Request query(String arguments) {
    return Request.of("tools/call", "name", "db__query", "arguments", json(arguments));
  }

  private static String parameterHeaderAtServer(String name) {
    return server.journal().last("tools/call").header("mcp-param-" + name.toLowerCase(Locale.ROOT));
  }
}
