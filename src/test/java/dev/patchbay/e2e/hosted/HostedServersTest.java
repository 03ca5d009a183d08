package dev.patchbay.e2e.hosted;

import static dev.patchbay.e2e.hosted.MockApp.recordOf;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The App's servers are served as its proxy served them, and the App hears of their use. */
@Tag("node")
class HostedServersTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static MockApp app;
  private static Mock unlisted;
  private static Client client;

  @BeforeAll
  static void start() {
    Mock database =
        sandbox
            .mock("db")
            .tools("whoami", "process", "error")
            .prompts("explain", "pluggedin_instruction_my_db__prod__default")
            .resources("db://schema")
            .start();
    ObjectNode local = recordOf(database, "name", "My DB (prod)");
    local.withArray("args").add("a;b $(c) ${HOME}");
    local.set("env", json("{'TOKEN':'${PLUGGEDIN_API_KEY}','PASSWORD':'db-password','NO':null}"));
    local.set(
        "customInstructions",
        json("['Only read.', {'role':'system','content':[{'type':'text','text':'Be brief.'}]}]"));
    unlisted = remote("unlisted", ServerKind.LEGACY_HTTP, Map.of());
    Mock oauth = remote("oauth", ServerKind.LEGACY_HTTP, Map.of("Authorization", "Bearer t0ken"));
    Mock sse = remote("sse", ServerKind.LEGACY_SSE, Map.of("X-Key", "1"));
    app =
        new MockApp(
            sandbox,
            local,
            recordOf(oauth, "slug", "signed-in", "oauthToken", "t0ken", "env", null),
            recordOf(sse, "name", "Built In", "type", "SSE", "headers", Map.of("X-Key", "1")),
            recordOf(unlisted, "name", "off", "status", "INACTIVE"),
            recordOf(unlisted, "name", "inner", "url", unlisted.url()),
            recordOf(unlisted, "name", "bad-header", "headers", Map.of("A", "b\r\nC: d")),
            json("{'name':'shell','command':'sh','args':['-c','true']}"),
            json("{'name':null,'type':'SSE'}"));
    client = app.patchbay().stdio().connect(LEGACY);
  }

  @Test
  void toolsHaveTheirServersSlugAndAnswerToItsUuidToo() {
    assertThat(client.toolNames())
        .filteredOn(name -> !name.startsWith("pluggedin_"))
        .containsExactly(
            "my-db-prod__whoami",
            "my-db-prod__process",
            "my-db-prod__error",
            "signed-in__whoami",
            "built-in-1__whoami");
    assertThat(client.callTool("uuid-of-db__whoami").toolText()).isEqualTo("db");
    assertThat(client.callTool("signed-in__whoami").toolText()).isEqualTo("oauth");
    assertThat(client.callTool("built-in-1__whoami").toolText()).isEqualTo("sse");
  }

  @Test
  void promptsAndResourcesHaveNoPrefixAndInstructionsWinOverAPrompt() {
    assertThat(client.getPrompt("explain").promptText()).isEqualTo("db:explain");
    assertThat(client.readResource("db://schema").resourceText()).isEqualTo("db:db://schema");
    assertThat(client.getPrompt("pluggedin_proxy_capabilities").promptText())
        .contains("pluggedin_discover_tools");
    JsonNode messages =
        client.getPrompt("pluggedin_instruction_my_db__prod__default").result().get("messages");
    assertThat(messages.findValuesAsText("text"))
        .containsExactly("Only read.", "System: Be brief.");
    assertThat(each(messages, "role")).containsOnly("user");
    assertThat(client.greeting().path("instructions").asText()).contains("Only read.");
  }

  @Test
  void whatTheAppSuppliesIsNeitherExpandedNorChanged() {
    JsonNode process = client.callTool("my-db-prod__process").toolJson();

    assertThat(process.at("/argv/0").asText()).isEqualTo("a;b $(c) ${HOME}");
    assertThat(process.at("/env/TOKEN").asText()).isEqualTo("${PLUGGEDIN_API_KEY}");
    assertThat(process.get("env").has("NO")).isFalse();
    assertThat(process.toString()).doesNotContain(MockApp.KEY);
  }

  @Test
  void aCommandAnAddressOrAHeaderThatIsNotAllowedIsRefusedWithTheFix() {
    assertThat(client.callTool("shell__any").errorMessage()).contains("allowCommands", "\"sh\"");
    assertThat(client.callTool("inner__whoami").errorMessage())
        .contains("\"allowHosts\": [\"127.0.0.1\"]");
    assertThat(client.callTool("bad-header__whoami").errorMessage()).contains("header 'A'");
    assertThat(unlisted.journal().events()).hasSameSizeAs(unlisted.journal().events("start"));
  }

  @Test
  void anAddressThatTheOperatorAllowsIsReached() {
    Mock inner = remote("inner", ServerKind.LEGACY_HTTP, Map.of());
    Launch launch =
        new MockApp(sandbox, recordOf(inner, "url", inner.url()))
            .patchbay()
            .env("PLUGGEDIN_UUID_TOOL_PREFIXING", "false")
            .config("{\"allowHosts\": [\"127.0.0.1\"], \"builtinTools\": false}");
    Client unprefixed = launch.stdio().connect(LEGACY);

    assertThat(unprefixed.toolNames()).containsExactly("whoami");
    assertThat(unprefixed.callTool("whoami").toolText()).isEqualTo("inner");
  }

  @Test
  void theAppHearsOfCallsPromptsAndReadsButOfNoSecret() {
    client.callTool("my-db-prod__error", "code", 1, "message", "wrong db-password");
    client.getPrompt("explain");
    client.readResource("db://schema");

    JsonNode call = activity("error");
    assertThat(call.get("executionTime").isIntegralNumber()).isTrue();
    assertThat(call.<ObjectNode>deepCopy().<JsonNode>without("executionTime"))
        .isEqualTo(
            json(
                """
                {'action':'tool_call','serverName':'My DB (prod)','serverUuid':'uuid-of-db',
                 'itemName':'error','success':false,'errorMessage':'wrong [redacted]'}"""));
    assertThat(activity("explain").path("action").asText()).isEqualTo("prompt_get");
    assertThat(activity("db://schema").path("action").asText()).isEqualTo("resource_read");
    assertThat(activity("db://schema").path("success").asBoolean()).isTrue();
  }

  @Test
  void discoveryShowsAllOrOneServerAndAsksTheAppToLookAgain() {
    app.answer("POST /api/discover/uuid-of-db", 200, object("message", "Started"));
    app.answer("POST /api/discover/all", 200, object("message", "Started"));

    assertThat(client.callTool("pluggedin_discover_tools").toolText())
        .contains("**pluggedin_rag_query**", "**signed-in__whoami**", "db://schema", "Only read.");
    assertThat(client.callTool("pluggedin_discover_tools", "server_uuid", "uuid-of-db").toolText())
        .contains("my-db-prod__whoami")
        .doesNotContain("signed-in");
    assertThat(app.received()).noneMatch(request -> request.route().contains("discover"));

    assertThat(client.callTool("pluggedin_discover_tools", "force_refresh", true).toolText())
        .contains("background", "my-db-prod__whoami");
    client.callTool("pluggedin_discover_tools", "force_refresh", true, "server_uuid", "uuid-of-db");
    eventually(() -> app.last("POST /api/discover/uuid-of-db"));
    assertThat(app.last("POST /api/discover/all").body()).isEqualTo(object("force_refresh", true));
  }

  private static JsonNode activity(String item) {
    return Wait.forValue(
        "a report of " + item,
        () ->
            app.received(MockApp.ACTIVITY).stream()
                .map(MockApp.Received::body)
                .filter(report -> report.path("itemName").asText().equals(item))
                .findFirst());
  }

  private static Mock remote(String name, ServerKind kind, Map<String, String> headers) {
    return sandbox.mock(name).kind(kind).tools("whoami").option("requiredHeaders", headers).start();
  }
}
