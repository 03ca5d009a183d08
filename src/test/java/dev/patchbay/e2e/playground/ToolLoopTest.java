package dev.patchbay.e2e.playground;

import static dev.patchbay.e2e.playground.Tools.readOnly;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.e2e.playground.Says.Ending;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a model may do with a user's tools, and how it is stopped. */
class ToolLoopTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static FakeProviders providers;
  private static Mock server;
  private static Launch launch;
  private static Patchbay patchbay;
  private static Visitor user;

  @BeforeAll
  static void start() {
    providers = new FakeProviders(sandbox);
    server =
        sandbox
            .mock("s")
            .tools("echo", readOnly("whoami"), readOnly("hold"), readOnly("release"))
            .start();
    launch = sandbox.patchbay(Config.of(server));
    patchbay = launch.serve();
    user = Visitor.operator(patchbay);
    providers.addAll(user);
  }

  private static List<String> callsWith(String text) {
    return Tools.callsTo(server).stream().filter(call -> call.contains(text)).toList();
  }

  @Test
  void toolThatIsNotReadOnlyRunsOnlyOnceItIsAllowedAndOnlyOnce() {
    Model model =
        providers.model(
            Api.GEMINI,
            Says.call(
                "s__echo",
                "{'text':'write 1'}",
                "s__whoami",
                "{}",
                "s__echo",
                "{'text':'write 2'}"),
            Says.text("Half done."));
    Chat chat = Chat.begin(user, "Write", model);
    assertThat(chat.answer()).contains("Needs you");
    String allow = chat.button("Allow");

    Chat.accepted(user.post(allow));
    assertThat(chat.answer()).contains("Needs you");
    assertThat(callsWith("write")).isEmpty();
    assertThat(user.post(allow).body()).contains("has moved on");

    assertThat(chat.click("Deny").answer()).contains("Half done.");
    assertThat(user.post(allow).body()).contains("has moved on");
    assertThat(callsWith("write")).containsExactly("echo{\"text\":\"write 1\"}");
    assertThat(model.lastResults())
        .containsExactly("write 1", "s", "The user did not allow this call.");
  }

  @Test
  void clickForAnEarlierStepAllowsNothingInALaterOne() {
    Model model =
        providers.model(
            Api.OPENAI,
            Says.call("s__echo", "{'text':'early'}"),
            Says.call("s__echo", "{'text':'late'}"),
            Says.text("Fine."));
    Chat chat = Chat.begin(user, "Write", model);
    chat.answer();
    String allow = chat.button("Allow");
    assertThat(chat.click("Allow").answer()).contains("Needs you");

    assertThat(user.post(allow).body()).contains("has moved on");
    assertThat(chat.ask("Never mind", model).answer()).contains("Fine.");

    assertThat(callsWith("late")).isEmpty();
    assertThat(model.lastResults().get(1)).contains("was not run");
  }

  @Test
  void readOnlyCallsOfAStepRunTogether() {
    Model model =
        providers.model(
            Api.OPENAI,
            Says.call("s__hold", "{'key':'both'}", "s__release", "{'key':'both'}"),
            Says.text("Fine."));

    assertThat(Chat.begin(user, "Go", model).answer()).contains("Done");

    assertThat(model.lastResults()).containsExactly("both", "released");
  }

  @Test
  void stopEndsOneColumnsRequestAndKeepsItsWords() {
    Model stopped =
        providers.model(
            Api.ANTHROPIC, Says.text("Once upon a time").then(Ending.HELD), Says.text("Again."));
    Model other = providers.model(Api.OPENAI, Says.text("In a land").then(Ending.HELD));
    Chat chat = Chat.begin(user, "Tell a story", stopped, other).awaitStreamed("Once upon a time");
    assertThat(user.post(chat.path(), Chat.form("More", "", other)).body())
        .contains("still answering");

    chat.click("Stop");
    Wait.until("the request to end", () -> stopped.wasLeft);
    other.released.countDown();

    assertThat(chat.columns().get(0).text()).contains("Stopped", "Once upon a time");
    assertThat(chat.columns().get(1).text()).contains("Done", "In a land");
    assertThat(chat.ask("Go on", stopped).answer()).contains("Again.");
    assertThat(stopped.lastRequest().toString()).contains("Once upon a time");
  }

  @Test
  void stopCancelsARunningCallWhichIsNeverSentAgain() {
    Model model =
        providers.model(Api.OPENAI, Says.call("s__hold", "{'key':'forever'}"), Says.text("Fine."));
    Chat chat = Chat.begin(user, "Wait", model);
    server.journal().awaitMessageContaining("forever");

    assertThat(chat.click("Stop").answer()).contains("Stopped");

    server.journal().awaitMessageContaining("The user stopped the answer");
    assertThat(chat.click("Continue").answer()).contains("Fine.");
    assertThat(callsWith("forever")).hasSize(1);
    assertThat(model.lastResults().get(0)).contains("may or may not have taken effect");
  }

  @Test
  void stepsAndTheirCallsAreBounded() {
    String[] many =
        Collections.nCopies(33, List.of("s__whoami", "{'of':'many'}")).stream()
            .flatMap(List::stream)
            .toArray(String[]::new);
    Model model = providers.model(Api.XAI, Says.call(many), Says.call("s__whoami", "{}"));

    assertThat(Chat.begin(user, "Loop", model).answer())
        .contains("Stopped", "20 steps without finishing", "Continue");

    assertThat(model.requests).hasSize(20);
    assertThat(callsWith("many")).hasSize(32);
  }

  @Test
  void userMayHaveTwelveAnswersRunningAndDeletingStopsThem() {
    Model[] models =
        Stream.generate(() -> providers.model(Api.XAI, Says.text("Busy").then(Ending.HELD)))
            .limit(4)
            .toArray(Model[]::new);
    List<Chat> chats = Stream.generate(() -> Chat.begin(user, "Work", models)).limit(3).toList();
    Wait.until(
        "all to be asked", () -> Stream.of(models).allMatch(model -> model.requests.size() == 3));

    assertThat(user.post("/playground", Chat.form("More", "", models[0])).body())
        .contains("12 answers running");

    chats.forEach(chat -> Chat.accepted(user.post(chat.path() + "/delete")));
    Wait.until("the requests to end", () -> Stream.of(models).allMatch(model -> model.wasLeft));
    assertThat(user.get(chats.get(0).path()).status()).isEqualTo(404);
  }

  @Test
  void messageThatIsTooLongOrForTooManyModelsIsRefused() {
    Model[] five = Stream.generate(() -> providers.model(Api.XAI)).limit(5).toArray(Model[]::new);

    assertThat(user.post("/playground", Chat.form("Hello", "", five)).body())
        .contains("one to 4 models");
    assertThat(user.post("/playground", Chat.form("x".repeat(100_001), "", five[0])).body())
        .contains("100,000 characters");
  }

  @Test
  void switchedOffToolsAreNeitherOfferedNorRun() {
    Model model =
        providers.model(Api.OPENAI, Says.call("s__whoami", "{'while':'off'}"), Says.text("Fine."));

    assertThat(Chat.begin(user, Chat.form("Hello", "", model)).answer()).contains("no such tool");

    assertThat(model.lastRequest().has("tools")).isFalse();
    assertThat(callsWith("off")).isEmpty();
  }

  @Test
  void modelActsAsTheUserWhoAloneSeesTheConversation() {
    Visitor narrow =
        Visitor.withKey(
            patchbay,
            launch.succeed(
                "key",
                "create",
                "--user",
                "narrow",
                "--tools",
                "s__big,s__who*,pluggedin_ask_knowledge_base"));
    Model model =
        providers.model(
            Api.OPENAI,
            Says.call("s__whoami", "{}", "s__release", "{'key':'out of scope'}"),
            Says.text("Fine."));

    Chat chat = Chat.begin(narrow, "A private matter", model);

    assertThat(chat.answer()).contains("Done");
    assertThat(model.toolsIn(0)).containsExactly("s__whoami");
    assertThat(callsWith("out of scope")).isEmpty();
    Wait.eventually(() -> assertThat(launch.succeed("activity", "--json")).contains("\"narrow\""));
    assertThat(narrow.get("/playground/history?q=PRIVATE").body()).contains("A private matter");
    assertThat(narrow.get("/playground/history?q=%25").body()).doesNotContain("A private matter");
    assertThat(user.get("/playground/history").body()).doesNotContain("A private matter");
    assertThat(user.get(chat.path()).status()).isEqualTo(404);
    assertThat(chat.seenBy(user).events().body()).doesNotContain("Fine.");
    for (String action : List.of("", "/stop", "/resume", "/decide", "/delete")) {
      assertThat(user.post(chat.path() + action, Chat.form("Hello", "", model)).status())
          .as(action)
          .isEqualTo(404);
    }
  }

  @Test
  void aKeyWithOtherToolsSeesNoneOfItsUsersConversationsAndMayRunNoModel() {
    Visitor whole =
        Visitor.withKey(patchbay, launch.succeed("key", "create", "--user", "two keys"));
    Visitor bare =
        Visitor.withKey(
            patchbay, launch.succeed("key", "create", "--user", "two keys", "--tools", "none"));
    Model model = providers.model(Api.OPENAI, Says.text("Fine."));
    Chat chat = Chat.begin(whole, "Über alles", model);

    assertThat(whole.get("/playground/history?q=%C3%BCber").body()).contains("ber alles");
    assertThat(bare.get("/playground/history").body()).doesNotContain("ber alles");
    assertThat(bare.get(chat.path()).status()).isEqualTo(404);
    assertThat(bare.post("/playground", Chat.form("Hello", "", model)).status()).isEqualTo(403);
  }

  @Test
  void revokedKeyMakesNoMoreCalls() {
    String key = launch.succeed("key", "create", "--user", "leaver");
    Visitor leaver = Visitor.withKey(patchbay, key);
    Model model =
        providers.model(
            Api.OPENAI,
            Says.call("s__whoami", "{'after':'leaving'}").after("Soon").then(Ending.HELD));
    Chat.begin(leaver, "Hello", model).awaitStreamed("Soon");

    launch.succeed("key", "revoke", key);

    Wait.until("the request to end", () -> model.wasLeft);
    assertThat(callsWith("leaving")).isEmpty();
  }

  @Test
  void anotherProcessFollowsStopsAndApproves() {
    Patchbay second = launch.serve();
    Visitor elsewhere = Visitor.operator(second);
    Model talker = providers.model(Api.GEMINI, Says.text("From afar").then(Ending.HELD));
    Model writer =
        providers.model(
            Api.GEMINI, Says.call("s__echo", "{'text':'after a restart'}"), Says.text("Written."));

    Chat talk = Chat.begin(elsewhere, "Talk", talker).seenBy(user);
    assertThat(talk.awaitStreamed("From afar").click("Stop").answer())
        .contains("Stopped", "From afar");

    Chat write = Chat.begin(elsewhere, "Write", writer);
    assertThat(write.answer()).contains("Needs you");
    Chat cutShort = Chat.begin(elsewhere, "Talk", talker).seenBy(user).awaitStreamed("From afar");
    second.process().handle().destroy();
    second.process().finish();
    assertThat(write.seenBy(user).click("Allow").answer()).contains("Written.");
    assertThat(cutShort.answer())
        .contains("From afar", "while the model was answering", "Try again");
  }

  @Test
  void ofHundredsOfToolsTheBestAreOfferedAndTheRestCanBeFound() {
    Stream<ObjectNode> filler = IntStream.range(0, 600).mapToObj(i -> readOnly("tool" + i));
    Mock many =
        sandbox
            .mock("many")
            .tools(
                Stream.concat(filler, Stream.of(readOnly("forecast"), readOnly("invoice")))
                    .toArray())
            .start();
    JsonNode keywordsOnly = Json.object("url", providers.url(Api.COMPATIBLE), "model", "missing");
    Visitor owner =
        Visitor.operator(sandbox.patchbay(Config.of(many).set("embeddings", keywordsOnly)).serve());
    Chat.accepted(providers.add(owner, Api.OPENAI));
    Model model =
        providers.model(
            Api.OPENAI,
            Says.call("load_more_tools", "{'query':'invoice'}"),
            Says.call("many__invoice", "{}"),
            Says.text("Paid."));

    assertThat(Chat.begin(owner, "What is the forecast?", model).answer()).contains("Paid.");

    assertThat(model.toolsIn(0))
        .contains("load_more_tools", "many__forecast")
        .doesNotContain("many__invoice");
    assertThat(model.toolsIn(1)).contains("many__invoice", "many__forecast");
    assertThat(model.lastResults()).endsWith("many:invoice");
  }
}
