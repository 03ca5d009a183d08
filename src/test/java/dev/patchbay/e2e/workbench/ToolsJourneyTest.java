package dev.patchbay.e2e.workbench;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("browser")
@Tag("node")
class ToolsJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String PIXEL =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  private static final JsonNode ORDER =
      json(
          """
          {'type': 'object', 'required': ['customer', 'lines'], 'properties': {
            'customer': {'type': 'integer', 'description': 'The number on their card.'},
            'note': {'type': 'string', 'default': 'Leave it at the door'},
            'speed': {'enum': ['standard', 'express'], 'default': 'standard'},
            'gift': {'type': 'boolean'},
            'notify': {'type': 'array', 'items': {'enum': ['email', 'text']}},
            'address': {'type': 'object', 'required': ['city'], 'properties': {'city': {'type': 'string'}}},
            'lines': {'type': 'array', 'items': {'type': 'object', 'properties': {
              'price': {'type': 'number'}, 'codes': {'type': 'array', 'items': {'type': 'string'}}}}},
            'extra': {}}}""");

  private static Mock shop;
  private static Visitor operator;
  private static Visitor restricted;

  @BeforeAll
  static void serve() {
    JsonNode field =
        object("type", "string", "title", HOSTILE, "description", HOSTILE, "default", HOSTILE);
    JsonNode schema =
        object(
            "type",
            "object",
            "properties",
            object(HOSTILE, field, "pick", object("enum", List.of(HOSTILE))));
    shop =
        sandbox
            .mock("shop")
            .tools(
                object(
                    "name",
                    "order",
                    "title",
                    "Place an order",
                    "description",
                    "Orders goods for a customer, and charges their card.",
                    "inputSchema",
                    ORDER,
                    "annotations",
                    object("destructiveHint", true)),
                object(
                    "name", "odd", "title", HOSTILE, "description", HOSTILE, "inputSchema", schema),
                "raw",
                "hold",
                "release",
                "ask",
                "log",
                "error")
            .option(
                "prompts",
                List.of(
                    object(
                        "name",
                        "greet",
                        "arguments",
                        List.of(object("name", "who", "required", true)))))
            .resources("shop://hours")
            .templates("shop://orders/{id}")
            .start();
    Mock modern = sandbox.mock("modern").era(Era.MODERN).tools("ask").start();
    Launch launch = sandbox.patchbay(Config.of(shop, modern));
    String key = launch.succeed("key", "create", "--user", "ann", "--tools", "shop__log");
    Patchbay patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
    restricted = Visitor.withKey(patchbay, key);
  }

  @Test
  void aToolIsFoundByItsDescriptionAndCalledFromItsForm() {
    Tab tab = Tab.of(sandbox, operator).open("/tools").sees(HOSTILE).screenshot("tools");
    tab.fill("q", "CHARGES card");
    assertThat(tab.find("#found li")).hasCount(1);
    tab.click("shop__order").click("Call").sees("This is required.");

    tab.fill("/customer", "9007199254740993").fill("/extra", "{\"a\": [1.0]}");
    tab.find("[name='/gift']").selectOption("false");
    tab.page().getByLabel("text", new Page.GetByLabelOptions().setExact(true)).check();
    tab.click("Add to lines")
        .click("Add to lines")
        .click("Remove from lines")
        .click("Add to codes");
    tab.find("[name$='/price']").fill("1.10");
    tab.find("textarea[name*='/codes/']").fill("two\nlines");
    tab.click("Call").sees("shop:order").screenshot("tool-form");

    assertThat(shop.journal().last("tools/call").text())
        .contains(
            "{\"customer\":9007199254740993,\"note\":\"Leave it at the door\",\"speed\":\"standard\",\"gift\":false,"
                + "\"notify\":[\"text\"],\"lines\":[{\"price\":1.10,\"codes\":[\"two\\nlines\"]}],\"extra\":{\"a\": [1.0]}}");
    tab.find("#result summary").click();
    tab.sees("\"price\": 1.10");
    tab.find("#as-json").check();
    assertThat(tab.find("[name=json]")).containsText("\"customer\": 9007199254740993");
    tab.fill("json", "[]").click("Call").sees("Write one JSON object");
  }

  @Test
  void aHostileSchemaStaysTextAndStillCarriesItsValues() {
    Tab tab = Tab.of(sandbox, operator).open("/tools/call?name=shop__odd");
    tab.find("[name='/pick']").selectOption("\"" + HOSTILE.replace("\"", "\\\"") + "\"");

    tab.click("Call").sees("shop:odd");

    assertThat(shop.journal().last("tools/call").message().params().get("arguments"))
        .isEqualTo(object(HOSTILE, HOSTILE, "pick", HOSTILE));
  }

  @Test
  void aResultShowsImagesAudioLinksAndText() {
    List<JsonNode> content =
        List.of(
            object("type", "text", "text", HOSTILE),
            object("type", "image", "mimeType", "image/png", "data", PIXEL),
            object("type", "audio", "mimeType", "audio/wav", "data", "UklGRg=="),
            object("type", "image", "mimeType", "text/html", "data", "PGI+"),
            object("type", "resource_link", "name", HOSTILE, "uri", "shop://hours"));

    Tab tab =
        call("shop__raw", object("result", object("content", content).toString())).sees(HOSTILE);

    assertThat(tab.find("#result img")).hasJSProperty("naturalWidth", 1);
    assertThat(tab.find("#result audio")).hasAttribute("src", "data:audio/wav;base64,UklGRg==");
    assertThat(tab.page().waitForDownload(() -> tab.click("Download")).path()).hasContent("<b>");
    tab.screenshot("tool-media").click("shop://hours").click("Read").sees("shop:shop://hours");
  }

  @Test
  void progressShowsWhileACallRunsAndCancelReachesTheServer() {
    Tab tab = call("shop__hold", object("key", HOSTILE));
    assertThat(tab.find("#progress")).containsText("1 of 2");
    assertThat(tab.find("#progress")).containsText(HOSTILE);

    tab.screenshot("tool-running").click("Cancel").sees("Cancelled.");

    shop.journal().awaitMessageContaining("Cancelled in the console");
    run(tab.open("/tools/call?name=shop__release"), object("key", HOSTILE)).sees("released");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop", "modern"})
  void aServerOfEitherEraCanAskWithAFormAndWithAUrl(String server) {
    JsonNode schema =
        json(
            "{'type':'object','required':['age'],'properties':{'age':{'type':'integer','minimum':18}}}");
    String url = operator.patchbay().url().resolve("/tools").toString();
    List<JsonNode> questions =
        List.of(
            question("message", HOSTILE, "requestedSchema", schema),
            question("mode", "url", "elicitationId", "1", "message", "Sign the form.", "url", url),
            question(
                "mode",
                "url",
                "elicitationId",
                "2",
                "message",
                HOSTILE,
                "url",
                "javascript:alert(1)"));

    Tab tab = call(server + "__ask", object("questions", questions));
    tab.fill("/age", "17").click("Answer").sees("Give at least 18.").screenshot("tool-question");
    String answering = tab.find("[data-question]").getAttribute("data-post");
    assertThat(restricted.post(answering, "action", "decline").body()).contains("no longer waits");
    tab.fill("/age", "42").click("Answer").sees("asks you to open a page").screenshot("tool-visit");
    assertThat(tab.page().context().waitForPage(() -> tab.click("Open 127.0.0.1"))).hasURL(url);
    tab.sees("not the address of a web page").click("Decline");

    tab.sees(
        "[{\"action\":\"accept\",\"content\":{\"age\":42}},{\"action\":\"accept\"},{\"action\":\"decline\"}]");
    assertThat(tab.find("[data-question]")).hasCount(0);
  }

  @Test
  void errorsAndLogLinesAreShownAsText() {
    Tab tab = call("shop__error", object("code", -32000, "message", HOSTILE)).sees("Error -32000");
    assertThat(tab.find("#result .notice")).hasText(HOSTILE);

    JsonNode visit = object("mode", "url", "message", HOSTILE, "url", "https://pay.example/a");
    run(tab, object("code", -32042, "data", object("elicitations", List.of(visit))))
        .sees("Open pay.example");

    run(tab.open("/tools/call?name=shop__log"), object("data", HOSTILE));
    assertThat(tab.find("#log")).hasText("info " + HOSTILE);
  }

  @Test
  void promptsAndTemplatesHaveFormsToo() {
    Tab tab = Tab.of(sandbox, operator).open("/tools?kind=prompts").click("shop__greet");
    tab.fill("/who", "Ann").click("Get").sees("shop:greet");
    assertThat(shop.journal().last("prompts/get").text()).contains("{\"who\":\"Ann\"}");

    tab.open("/tools?kind=templates").click("shop://orders/{id}").fill("/id", "a/b");
    tab.click("Read").sees("shop:shop://orders/a%2Fb");
  }

  @Test
  void aKeySeesAndCallsOnlyWhatItsScopeOpens() {
    assertThat(restricted.get("/tools").body())
        .contains("shop__log")
        .doesNotContain("shop__order", "modern");
    assertThat(restricted.get("/tools/call?name=shop__order").status()).isEqualTo(404);
    assertThat(restricted.post("/tools/call?name=shop__order", "json", "{}").body())
        .contains("does not offer");
    assertThat(restricted.post("/tools/call?kind=resources&name=shop://hours").body())
        .contains("Resource not found");
    assertThat(restricted.get("/library").status()).isEqualTo(403);
    assertThat(restricted.get("/notifications").status()).isEqualTo(403);
  }

  private static JsonNode question(Object... params) {
    return object("method", "elicitation/create", "params", object(params));
  }

  private static Tab call(String tool, JsonNode arguments) {
    return run(Tab.of(sandbox, operator).open("/tools/call?name=" + tool), arguments);
  }

  private static Tab run(Tab tab, JsonNode arguments) {
    tab.find("#as-json").check();
    return tab.fill("json", arguments.toString()).click("Call");
  }
}
