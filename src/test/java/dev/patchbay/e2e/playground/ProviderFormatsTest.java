package dev.patchbay.e2e.playground;

import static dev.patchbay.e2e.playground.Tools.readOnly;
import static dev.patchbay.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.e2e.playground.Says.Ending;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.select.Elements;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each provider's format, against a server that refuses what the provider would. */
class ProviderFormatsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final JsonNode RICH_SCHEMA =
      json(
          """
          {'type':'object','properties':{'when':{'$ref':'#/$defs/day'},'n':{'type':['integer','null'],'maximum':100}},
           'additionalProperties':false,'$defs':{'day':{'type':'string','format':'date','pattern':'^2'}}}""");
  private static final JsonNode REFUSED_SCHEMA =
      json(
          "{'oneOf':[{'properties':{'id':{'type':'string'}}},{'properties':{'ids':{'type':'array'}}}]}");

  private static FakeProviders providers;
  private static Visitor user;
  private static Mock server;

  @BeforeAll
  static void start() {
    providers = new FakeProviders(sandbox);
    server =
        sandbox
            .mock("s")
            .tools(
                readOnly("echo"),
                readOnly("whoami"),
                readOnly("fail"),
                readOnly("big"),
                readOnly("raw"),
                readOnly("rich").set("inputSchema", RICH_SCHEMA),
                readOnly("either").set("inputSchema", REFUSED_SCHEMA),
                readOnly("odd")
                    .set("inputSchema", json("{'type':'object','properties':{'$filter':{}}}")),
                readOnly("for_page").set("_meta", json("{'ui':{'visibility':['app']}}")))
            .start();
    Mock numbered =
        sandbox
            .mock("1pass")
            .tools(readOnly("whoami"))
            .option("instructions", "Never guess.")
            .start();
    user = Visitor.operator(sandbox.patchbay(Config.of(server, numbered)).serve());
    providers.addAll(user);
  }

  @ParameterizedTest
  @EnumSource
  void modelUsesParallelToolsAndRemembersThemInTheNextTurn(Api api) {
    Model model =
        providers.model(
            api,
            Says.call("s__echo", "{'text':'Grüße, 世界 🌍'}", "_1pass__whoami", "", "s__fail", "{}")
                .after("Let me look."),
            Says.call("s__whoami", "{}"),
            Says.text("It is **done**."),
            Says.text("Still done."));

    Chat chat = Chat.begin(user, "Who is there?", model);

    assertThat(chat.answer())
        .contains(
            "Done", "Let me look.", "1pass__whoami", "It is done.", "3,600 tokens in, 102 out");
    assertThat(model.lastResults())
        .containsExactly("Grüße, 世界 🌍", "1pass", "Error: it failed", "s");
    assertThat(model.lastRequest().toString()).contains("Never guess.");
    assertThat(chat.ask("And now?", model).answer())
        .contains("Still done.", "1,200 tokens in, 34 out");
    assertThat(model.lastResults()).hasSize(4);
    assertThat(model.lastRequest().toString())
        .containsSubsequence("Who is there?", "It is **done**.", "And now?");
  }

  @ParameterizedTest
  @EnumSource
  void schemasGoAsTheyAreButForWhatTheProviderRefuses(Api api) {
    Model model = providers.model(api, Says.text("Fine."));

    String answer = Chat.begin(user, "Hello", model).answer();

    assertThat(api.format.tools(model.lastRequest()))
        .contains(
            new Format.Declared("s__rich", RICH_SCHEMA),
            new Format.Declared(
                "s__either",
                json(
                    "{'type':'object','properties':{'id':{'type':'string'},'ids':{'type':'array','items':{}}}}")));
    assertThat(model.toolsIn(0)).doesNotContain("s__for_page");
    assertThat(model.toolsIn(0).contains("s__odd")).isEqualTo(api != Api.ANTHROPIC);
    assertThat(answer.contains("would refuse a name in: s__odd")).isEqualTo(api == Api.ANTHROPIC);
  }

  @ParameterizedTest
  @EnumSource
  void imageIsShownAndGoesToModelsThatCanSee(Api api) {
    Model model =
        providers.model(
            api,
            Says.call("s__big", "{'bytes':24}", "s__big", "{'bytes':5000000}"),
            Says.text("Seen."));

    Elements column = Chat.begin(user, "Look", model).columns();

    assertThat(column.text()).contains("Seen.");
    assertThat(column.select("img")).hasSize(1);
    assertThat(user.get(column.select("img").attr("src")).body()).isEqualTo("patchbay".repeat(3));
    assertThat(model.lastResults().get(1)).contains("Left out", "image/png");
    assertThat(model.lastRequest().toString().contains("cGF0Y2hiYXlwYXRjaGJheXBhdGNoYmF5"))
        .isEqualTo(api != Api.COMPATIBLE);
    assertThat(model.lastRequest().toString()).hasSizeLessThan(10_000);
  }

  @ParameterizedTest
  @EnumSource
  void refusalIsExplainedInItsColumnAlone(Api api) {
    Model limited =
        providers.model(
            api, Says.refusal(429, "Slow down, " + api.key()), Says.text("Now it works."));
    Model down = providers.model(api, Says.refusal(503, "Overloaded"));
    Model missing = new Model(api, "no such?model", List.of());
    Chat chat =
        Chat.begin(user, "Hello", limited, providers.model(api, Says.text("Fine.")), down, missing);

    List<String> columns = chat.columns().eachText();

    assertThat(columns.get(0))
        .contains("Failed", "HTTP 429", "Try again in 7 s", "Slow down")
        .doesNotContain("sk-");
    assertThat(columns.get(1)).contains("Done", "Fine.").doesNotContain("HTTP");
    assertThat(columns.get(2)).contains("HTTP 503", "Overloaded");
    assertThat(columns.get(3)).contains("HTTP 404", "Check the model's name");
    assertThat(chat.click("Try again").columns().get(0).text())
        .contains("Now it works.")
        .doesNotContain("429");
  }

  @ParameterizedTest
  @EnumSource
  void brokenStreamKeepsItsWordsAndIsNeverTakenForAnAnswer(Api api) {
    Model[] models =
        Stream.of(Ending.CUT, Ending.DROPPED, Ending.ERROR_EVENT, Ending.OUT_OF_TOKENS)
            .map(ending -> providers.model(api, Says.text("The first half").then(ending)))
            .toArray(Model[]::new);

    List<String> columns = Chat.begin(user, "Hello", models).columns().eachText();

    assertThat(columns.subList(0, 3))
        .allSatisfy(
            column ->
                assertThat(column)
                    .contains("Failed", "The first half", api.label + " broke off its answer"));
    assertThat(columns.get(2)).contains("Overloaded");
    assertThat(columns.get(3)).contains("The first half", "limit of tokens");
  }

  @ParameterizedTest
  @EnumSource
  void callInABrokenStreamIsNotRun(Api api) {
    Model model =
        providers.model(
            api, Says.call("s__echo", "{'text':'from a broken stream'}").then(Ending.CUT));

    assertThat(Chat.begin(user, "Hello", model).answer()).contains("broke off its answer");

    assertThat(model.requests).hasSize(1);
    assertThat(Tools.callsTo(server)).filteredOn(call -> call.contains("broken")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"ANTHROPIC", "OPENAI"})
  void badCallIsExplainedToTheModel(Api api) {
    Model model =
        providers.model(
            api,
            Says.call(
                "s__echo", "{'text':", "s__echo", "[1]", "s__nothing", "{}", "s__for_page", "{}"),
            Says.text("Sorry."));

    assertThat(Chat.begin(user, "Hello", model).answer()).contains("Sorry.");

    assertThat(model.lastResults().subList(0, 2))
        .allMatch(result -> result.contains("not a JSON object"));
    assertThat(model.lastResults().subList(2, 4))
        .allMatch(result -> result.contains("no such tool"));
  }

  @Test
  void modelThatJoinsLaterIsGivenTheWordsOfAnotherAndNoneOfItsCalls() {
    Model first =
        providers.model(Api.ANTHROPIC, Says.call("s__whoami", "{}"), Says.text("It is s."));
    Model later = providers.model(Api.GEMINI, Says.text("Agreed."));
    Chat chat = Chat.begin(user, "Who is it?", first);
    chat.answer();

    assertThat(chat.ask("Really?", later).answer()).contains("Agreed.");

    assertThat(later.lastRequest().get("contents").findValuesAsText("text"))
        .containsExactly("Who is it?", "It is s.", "Really?");
  }

  @Test
  void longResultIsCutAndSaysSo() {
    Model model =
        providers.model(
            Api.XAI,
            Says.call(
                "s__raw",
                "{'result':'{\\'content\\':[],\\'structuredContent\\':{\\'n\\':1.10}}'}",
                "s__echo",
                "{'text':'" + "x".repeat(3_000_000) + "'}"),
            Says.text("Long."));

    assertThat(Chat.begin(user, "Read", model).answer()).contains("Done");

    assertThat(model.lastResults().get(0)).isEqualTo("{\"n\":1.10}");
    assertThat(model.lastResults().get(1))
        .hasSizeLessThan(41_000)
        .endsWith("[Cut to 40,000 of 3,000,000 characters]");
  }

  @Test
  void markdownOfAnyDepthLeavesTheConversationReadable() {
    Model model =
        providers.model(
            Api.XAI,
            Says.text(
                ">".repeat(20_000)
                    + " deep\n\n"
                    + "*a ".repeat(10_000)
                    + "b* ".repeat(10_000)
                    + "\u0000 the end"));

    assertThat(Chat.begin(user, "Nest", model).answer()).contains("Done", "the end");
  }
}
