package dev.patchbay.e2e.vulnmatter;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The vulnmatter proxy's variables and arguments work, on servers that demand its header. */
@Tag("node")
class VulnmatterTest {
  private static final String KEY = "the-api-key";
  private static final String SSE_URL = "VULNMATTER_MCP_URL";
  private static final String WS_URL = "VULNMATTER_WS_URL";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock sse;
  private static Mock ws;

  @BeforeAll
  static void start() {
    sse = server("sse", "X-API-Key", KEY);
    ws = server("ws", "X-API-Key", KEY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sse", "ws"})
  void oneUrlIsEnoughAndResourcesAreAnsweredWithoutTheServer(String transport) {
    Mock server = transport.equals("ws") ? ws : sse;
    Patchbay proxy = run(launch(server));
    Client client = proxy.connect(LEGACY);

    assertThat(client.callTool("whoami").toolText()).isEqualTo(transport);
    assertThat(client.greeting().get("capabilities").fieldNames())
        .toIterable()
        .contains("tools")
        .doesNotContain("resources");
    assertThat(client.request("resources/list").result()).isEqualTo(json("{'resources':[]}"));
    assertThat(client.request("resources/subscribe", "uri", "mock://a").result())
        .isEqualTo(object());
    Message get = client.request("resources/get", "uri", "mock://a");
    assertThat(get.errorCode()).isEqualTo(-32601);
    assertThat(get.errorMessage()).contains("not implemented");
    assertThat(server.journal().events("message"))
        .noneMatch(got -> got.message().method().matches("resources/(list|subscribe|get)"));
    assertThat(client.readResource("mock://a").resourceText()).isEqualTo(transport + ":mock://a");
    assertThat(proxy.process().finish().code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"'', ws", "ws, ws", "sse, sse"})
  void withBothUrlsWebSocketWinsUnlessTheTransportIsNamed(String named, String expected) {
    Launch launch = launch(sse).env(WS_URL, ws.url()).env("VM_TRANSPORT", named);

    assertThat(run(launch).connect(LEGACY).callTool("whoami").toolText()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sse", "ws"})
  void aHeaderOfTheUsersChoiceCarriesTheKeyAsItIsAndDebugLogsDoNot(String transport) {
    Mock server = server(transport, "Authorization", "Bearer a-jwt-token");
    Launch launch =
        launch(server)
            .env("VM_HEADER", "Authorization")
            .env("VULNMATTER_API_KEY", "Bearer a-jwt-token")
            .env(transport.equals("ws") ? "VM_DEBUG" : "VM_SG_DEBUG", "true");
    Patchbay proxy = run(launch);

    assertThat(proxy.connect(LEGACY).callTool("whoami").toolText()).isEqualTo(transport);
    assertThat(server.journal().last("tools/call").header("x-api-key")).isNull();
    assertThat(proxy.process().finish().stderr()).contains("DEBUG").doesNotContain("a-jwt-token");
  }

  @Test
  void underItsOwnNameItIgnoresForeignArgumentsAndHonoursTheLogLevel() throws IOException {
    Launch launch = launch(sse);
    Path link =
        Files.createSymbolicLink(launch.folder().resolve("vulnmatter-mcp"), Checkout.LAUNCHER);
    String arguments =
        "--timeout 30000 --custom-flag value --sse %s --stdio cat --outputTransport ws --header"
            + " X-API-Key:other --oauth2Bearer other -x --logLevel info --logLevel debug";
    ProcessBuilder process = new ProcessBuilder(link.toString());
    process.command().addAll(List.of(arguments.formatted(ws.url()).split(" ")));
    process.environment().clear();
    process.environment().putAll(launch.environment());
    Child proxy = sandbox.start(process);

    proxy.write(toolCall("whoami").id(1) + "\n");

    assertThat(Message.parse(proxy.awaitStdout(".+").group()).toolText()).isEqualTo("sse");
    assertThat(sse.journal().last("tools/call").header("authorization")).isNull();
    assertThat(proxy.finish().stderr()).contains("DEBUG");
  }

  @Test
  void theTimeoutEndsACallThatIsNotAnswered() {
    Patchbay proxy = run(launch(ws).options("--timeout", "2000", "--logLevel", "none"));
    Client client = proxy.client(LEGACY);
    Wait.until("the connection", () -> client.callTool("whoami").json().has("result"));

    assertThat(client.callTool("hold", "key", "never").errorMessage()).contains("2 s");
    assertThat(proxy.process().finish().stderr()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sse", "ws"})
  void aRefusedConnectionIsReportedToTheClient(String transport) {
    Launch launch = launch(transport.equals("ws") ? ws : sse).env("VULNMATTER_API_KEY", "mistaken");

    Message reply = run(launch).client(LEGACY).request("initialize");

    assertThat(reply.errorMessage()).contains("401").doesNotContain("mistaken");
  }

  @Test
  void aSignalEndsItCleanly() {
    Patchbay proxy = run(launch(ws));
    proxy.connect(LEGACY);

    proxy.process().handle().destroy();

    Wait.until("its end", () -> !proxy.process().handle().isAlive());
    assertThat(proxy.process().finish().code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "VULNMATTER_API_KEY, '',    VULNMATTER_API_KEY is not set",
    "VULNMATTER_MCP_URL, '',    Neither VULNMATTER_MCP_URL nor VULNMATTER_WS_URL",
    "VULNMATTER_MCP_URL, sse,   VULNMATTER_MCP_URL",
    "VM_TRANSPORT,       ws,    VULNMATTER_WS_URL is not set",
    "VM_TRANSPORT,       pipe,  Use sse or ws",
    "VM_HEADER,          'A b', VM_HEADER",
  })
  void whatIsMissingOrWrongIsNamed(String variable, String value, String expected) {
    Child.Exit exit = launch(sse).env(variable, value).run("vulnmatter");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains(expected).doesNotContain(KEY);
    assertThat(exit.stdout()).isEmpty();
  }

  private static Mock server(String transport, String header, String value) {
    return sandbox
        .mock(transport)
        .kind(transport.equals("ws") ? ServerKind.LEGACY_WEBSOCKET : ServerKind.LEGACY_SSE)
        .resources("mock://a")
        .option("requiredHeaders", Map.of(header, value))
        .start();
  }

  private static Launch launch(Mock server) {
    return sandbox
        .patchbay()
        .env("VULNMATTER_API_KEY", KEY)
        .env(server.name().equals("ws") ? WS_URL : SSE_URL, server.url());
  }

  private static Patchbay run(Launch launch) {
    return launch.stdio("vulnmatter");
  }
}
