package dev.patchbay.e2e.playground;

import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import org.jsoup.select.Elements;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Answers from the library, in the playground and for clients. */
class KnowledgeTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String ASK = "pluggedin_ask_knowledge_base";

  private static FakeProviders providers;
  private static Launch launch;
  private static Patchbay patchbay;
  private static Visitor operator;
  private static Client client;
  private static String herons;

  @BeforeAll
  static void start() {
    providers = new FakeProviders(sandbox);
    launch = sandbox.patchbay(new Config().set("builtinTools", true));
    String key = launch.succeed("key", "create", "--user", "writer");
    patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
    providers.addAll(operator);
    client = patchbay.connect(MODERN, key);
    herons = Tools.addDocument(client, "Herons", "Herons nest in tall trees.", "workspace");
    Tools.addDocument(client, "Diary", "I saw herons on Monday.", "private");
  }

  private static void answerWith(String choice) {
    Chat.accepted(operator.post("/playground/providers/library-model", "model", choice));
  }

  @Test
  void modelIsGivenThePassagesThatItsUserMaySeeAndCitationsLinkToThem() {
    Model model =
        providers.model(
            Api.GEMINI,
            Says.text("In trees [1], not [7], `a[1]` or [1](https://example.com)."),
            Says.text("Yes [1, 2][2]."));

    Chat chat = Chat.begin(operator, Chat.form("Where do herons nest?", "library", model));

    Elements citations = chat.columns().select("a.citation");
    assertThat(citations.eachAttr("href")).containsExactly("/library/document?id=" + herons);
    assertThat(citations.attr("title")).isEqualTo("Herons");
    assertThat(model.lastRequest().toString())
        .contains("[1] Herons\\nHerons nest in tall trees.")
        .doesNotContain("Monday");
    Chat.accepted(operator.post(chat.path(), Chat.form("Do herons?", "library", model)));
    assertThat(chat.columns().select("a.citation").eachText()).containsExactly("1", "2", "2");
  }

  @Test
  void libraryThatIsSwitchedOffIsOutOfTheModelsReach() {
    Model model = providers.model(Api.OPENAI, Says.text("Fine."));

    Chat.begin(operator, Chat.form("Where do herons nest?", "tools", model)).answer();
    Chat.begin(operator, Chat.form("Where do herons nest?", "tools library", model)).answer();

    assertThat(model.requests.get(0).toString()).doesNotContain("tall trees");
    assertThat(model.toolsIn(0))
        .isNotEmpty()
        .noneMatch(tool -> tool.matches(".*(document|rag|knowledge).*"));
    assertThat(model.toolsIn(1)).contains("pluggedin_get_document");
  }

  @Test
  void keyThatMayNotSearchGetsNoPassages() {
    Visitor narrow =
        Visitor.withKey(patchbay, launch.succeed("key", "create", "--tools", "files__*," + ASK));
    Model model = providers.model(Api.OPENAI, Says.text("Fine."));

    Chat chat = Chat.begin(narrow, Chat.form("Where do herons nest?", "library", model));

    assertThat(chat.answer()).contains("Fine.");
    assertThat(chat.page().text()).contains("The library could not be searched");
    assertThat(model.lastRequest().toString()).doesNotContain("tall trees");
  }

  @Test
  void toolGivesThePassagesWhereNoModelIsChosen() {
    answerWith("");

    JsonNode reply = client.callTool(ASK, "query", "herons nest").toolJson();

    assertThat(reply.get("answer").asText())
        .containsSubsequence("[1] Herons", "tall trees", "[2] Diary", "Monday");
    assertThat(each(reply.get("sources"), "name")).containsExactly("Herons", "Diary");
    assertThat(reply.at("/metadata/sourceCount").asInt()).isEqualTo(2);
  }

  @Test
  void toolAnswersWithCitationsWhereOneIs() {
    Model model = providers.model(Api.ANTHROPIC, Says.text("In tall trees [1]."));
    answerWith(model.choice());

    JsonNode reply = client.callTool(ASK, "query", "herons nest").toolJson();

    assertThat(reply.get("answer").asText()).isEqualTo("In tall trees [1].");
    assertThat(reply.at("/sources/0/id").asText()).isEqualTo(herons);
    assertThat(reply.at("/sources/0/number").asInt()).isOne();
    assertThat(reply.at("/metadata/model").asText()).isEqualTo(model.choice());
    assertThat(model.lastRequest().toString()).contains("Herons nest in tall trees.");
    assertThat(client.callTool(ASK, "query", "xylophone").toolText())
        .contains("Nothing in the library matches");
    assertThat(model.requests).hasSize(1);
  }

  @Test
  void toolStillGivesThePassagesWhenItsModelFails() {
    answerWith(providers.model(Api.OPENAI, Says.refusal(429, "No credit")).choice());

    JsonNode reply = client.callTool(ASK, "query", "herons nest").toolJson();

    assertThat(reply.get("answer").asText()).contains("tall trees");
    assertThat(reply.at("/metadata/note").asText()).contains("HTTP 429");
  }
}
