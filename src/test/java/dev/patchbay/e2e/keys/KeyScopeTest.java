package dev.patchbay.e2e.keys;

import static dev.patchbay.e2e.keys.Keys.bearing;
import static dev.patchbay.e2e.keys.Keys.ping;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.SseWire;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A key sees and uses only its workspace and its tools, by every route. */
@Tag("node")
class KeyScopeTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock vault;
  private static Patchbay gateway;
  private static String whole;
  private static String narrow;
  private static String elsewhere;

  @BeforeAll
  static void start() {
    vault = server("vault").tools("whoami").start();
    Config config =
        Config.of()
            .server(server("open").tools("whoami", "link").start(), "instructions", "Open rule.")
            .server(server("part").tools("whoami", "count").start(), "aliases", List.of("p."))
            .server(vault, "instructions", "A vault rule.", "aliases", List.of("open__v_"))
            .server("vault-down", object("command", "no-such-vault-program"))
            .set("builtinTools", List.of("pluggedin_discover_tools"))
            .set(
                "workspaces",
                object("lab", object("mcpServers", object("lab", server("lab").start().entry()))));
    Launch launch = sandbox.patchbay(config);
    whole = Keys.create(launch);
    narrow = Keys.create(launch, "--tools", " open__*, part__who*,pluggedin_*");
    elsewhere = Keys.create(launch, "--workspace", "lab");
    gateway = launch.serve();
  }

  @ParameterizedTest
  @EnumSource
  void listsAndInstructionsShowOnlyWhatTheKeyOpens(Era era) {
    Client client = gateway.connect(era, narrow);

    assertThat(client.toolNames())
        .containsExactly("pluggedin_discover_tools", "open__whoami", "open__link", "part__whoami");
    assertThat(each(client.list("prompts/list", "prompts"), "name"))
        .containsExactly("pluggedin_instruction_open_default", "open__greet");
    assertThat(each(client.list("resources/list", "resources"), "uri"))
        .containsExactly("open://page");
    assertThat(each(client.list("resources/templates/list", "resourceTemplates"), "uriTemplate"))
        .containsExactly("open://t/{id}");
    assertThat(client.greeting().toString()).contains("Open rule.").doesNotContain("vault");
    assertThat(gateway.connect(era, whole).greeting().toString()).contains("A vault rule.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"vault__whoami", "part__count", "p.count", "open__v_whoami", "vault-down__x"})
  void aToolThatIsNotOpenedDoesNotExistByAnyName(String name) {
    Message reply = gateway.connect(MODERN, narrow).callTool(name);

    assertThat(reply.error()).isEqualTo(object("code", -32602, "message", "Unknown tool: " + name));
    assertThat(vault.journal().received("tools/call")).isEmpty();
  }

  @Test
  void whatIsOpenedWorksByEveryName() {
    Client client = gateway.connect(LEGACY, narrow);

    assertThat(client.callTool("part__whoami").toolText()).isEqualTo("part");
    assertThat(client.callTool("p.whoami").toolText()).isEqualTo("part");
    assertThat(client.readResource("open://t/1").resourceText()).isEqualTo("open:open://t/1");
    assertThat(client.getPrompt("pluggedin_instruction_open_default").promptText())
        .isEqualTo("Open rule.");
    assertThat(complete(client, "ref/prompt", "name", "open__greet").text()).contains("open:greet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"vault__greet", "part__greet", "pluggedin_instruction_vault_default"})
  void aPromptThatIsNotOpenedIsNeitherGivenNorCompleted(String name) {
    Client client = gateway.connect(LEGACY, narrow);

    assertThat(client.getPrompt(name).errorMessage()).isEqualTo("Unknown prompt: " + name);
    assertThat(complete(client, "ref/prompt", "name", name).errorMessage())
        .isEqualTo("Unknown prompt: " + name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vault://page",
        "vault://t/1",
        "patchbay://vault/vault://page",
        "part://page",
        "lab://page"
      })
  void aResourceThatIsNotOpenedIsNotReadFollowedOrCompleted(String uri) {
    Client client = gateway.connect(LEGACY, narrow);
    client.callTool("open__link", "uri", uri).result();
    Client modern = gateway.connect(MODERN, narrow);

    Exchange stream =
        modern
            .start(
                Request.of(
                    "subscriptions/listen",
                    "notifications",
                    object("resourceSubscriptions", List.of(uri))))
            .exchange();

    assertThat(stream.inbox().await("notifications/subscriptions/acknowledged").text())
        .doesNotContain(uri);
    assertThat(modern.readResource(uri).errorMessage()).isEqualTo("Resource not found: " + uri);
    assertThat(complete(modern, "ref/resource", "uri", uri).errorMessage()).contains("not found");
    assertThat(
            gateway.connect(LEGACY, narrow).request("resources/subscribe", "uri", uri).errorCode())
        .isEqualTo(-32002);
    client.readResource(uri);
    assertThat(vault.journal().events("message"))
        .noneMatch(
            got -> got.message().method().matches("resources/(read|subscribe)|completion.*"));
  }

  @Test
  void discoveryAndItsErrorsNameOnlyWhatTheKeyOpens() {
    Client client = gateway.connect(MODERN, narrow);

    assertThat(client.callTool("pluggedin_discover_tools").text())
        .contains("open__link", "part__whoami")
        .doesNotContain("vault", "part__count", "part://", "lab");
    assertThat(client.callTool("pluggedin_discover_tools", "server_uuid", "vault").errorMessage())
        .isEqualTo("There is no server 'vault'. Use one of [open, part].");
  }

  @Test
  void aKeyOfAnotherWorkspaceHasOnlyThatOne() {
    Client client = gateway.connect(LEGACY, elsewhere);

    assertThat(client.callTool("lab__whoami").toolText()).isEqualTo("lab");
    assertThat(client.callTool("open__whoami").errorCode()).isEqualTo(-32602);
    assertThat(client.readResource("vault://page").text()).doesNotContain("vault:vault");
    assertThat(client.callTool("pluggedin_discover_tools").text())
        .contains("lab__whoami")
        .doesNotContain("vault");
    assertThat(gateway.connect(LEGACY, whole).callTool("lab__whoami").errorCode())
        .isEqualTo(-32602);
  }

  @Test
  void aWorkspacesPathTakesOnlyItsOwnKeys() {
    Exchange wrong = ping(bearing(whole, gateway.http("/w/lab/mcp")));
    Exchange absent = ping(bearing(whole, gateway.http("/w/none/mcp")));

    assertThat(ping(bearing(elsewhere, gateway.http("/w/lab/mcp"))).status()).isEqualTo(200);
    assertThat(wrong.status()).isEqualTo(403);
    assertThat(wrong.body()).isEqualTo(absent.body());
    assertThat(ping(gateway.http("/w/lab/mcp")).status()).isEqualTo(401);
  }

  @Test
  void aSessionIdIsOfNoUseToAnotherKey() {
    Client owner = gateway.connect(LEGACY, whole);
    Function<String, Http> as =
        key -> bearing(key, gateway.http()).header("Mcp-Session-Id", owner.sessionId());

    assertThat(ping(as.apply(narrow)).status()).isEqualTo(404);
    assertThat(as.apply(narrow).send("GET").status()).isEqualTo(404);
    assertThat(as.apply(elsewhere).send("DELETE").status()).isEqualTo(404);
    assertThat(ping(as.apply(whole)).status()).isEqualTo(200);
  }

  @Test
  void theOldSseTransportIsHeldToTheKeyToo() {
    Exchange stream = bearing(narrow, gateway.http("/sse")).send("GET");
    String endpoint = SseWire.endpointOf(stream);

    bearing(narrow, gateway.http(endpoint)).post(Request.of("tools/list").id(1));

    assertThat(stream.reply().text()).contains("open__whoami").doesNotContain("vault");
    assertThat(ping(bearing(whole, gateway.http(endpoint))).status()).isEqualTo(404);
    assertThat(ping(gateway.http(endpoint)).status()).isEqualTo(401);
    assertThat(gateway.http("/sse").send("GET").status()).isEqualTo(401);
  }

  private static Message complete(Client client, String type, String key, String value) {
    return client.request(
        "completion/complete",
        "ref",
        object("type", type, key, value),
        "argument",
        object("name", "id", "value", ""));
  }

  private static Mock.Builder server(String name) {
    return sandbox
        .mock(name)
        .prompts("greet")
        .resources(name + "://page")
        .templates(name + "://t/{id}")
        .option("instructions", "About " + name + ".");
  }
}
