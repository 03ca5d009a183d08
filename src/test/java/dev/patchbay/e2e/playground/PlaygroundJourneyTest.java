package dev.patchbay.e2e.playground;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static dev.patchbay.e2e.playground.Tools.readOnly;
import static dev.patchbay.testing.Json.object;

import com.microsoft.playwright.Locator;
import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.e2e.playground.Says.Ending;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The playground in a browser. */
@Tag("browser")
class PlaygroundJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static FakeProviders providers;
  private static Patchbay patchbay;
  private static Visitor operator;

  @BeforeAll
  static void start() {
    providers = new FakeProviders(sandbox);
    Mock server =
        sandbox
            .mock("issues")
            .tools("create", "echo", readOnly("search"), readOnly("fail"), readOnly("raw"))
            .start();
    patchbay = sandbox.patchbay(Config.of(server).set("builtinTools", true)).serve();
    operator = Visitor.operator(patchbay);
    providers.addAll(operator);
  }

  /** Replaces the models that the last message had. */
  private static Tab choose(Tab tab, Model... models) {
    while (tab.find(".composer .chip").count() > 0) {
      tab.find(".composer .chip button").first().click();
    }
    for (Model model : models) {
      tab.click("Add a model").click(model.name);
    }
    return tab;
  }

  private static Tab send(Tab tab, String message) {
    tab.fill("message", message).page().keyboard().press("Enter");
    return tab;
  }

  @Test
  void newcomerAddsALocalEndpointAndChats() {
    Model model =
        providers.model(
            Api.COMPATIBLE, "small/local:8b", Says.text("Hello there."), Says.text("Hello again."));
    Tab tab = Tab.of(sandbox, Visitor.operator(sandbox.patchbay().serve()));
    tab.open("/playground/history")
        .sees("No conversations yet")
        .screenshot("playground-history-empty");
    tab.click("Start one").sees("Connect a model").screenshot("playground-empty");

    tab.click("Add a provider").sees("No providers yet").screenshot("playground-providers-empty");
    tab.click("Add provider").sees("Give the API key for Claude");
    tab.find("[name=kind]").selectOption("compatible");
    tab.fill("url", providers.url(Api.COMPATIBLE))
        .fill("name", "Ollama")
        .click("Add provider")
        .sees("Connected");

    send(tab.click("New chat"), "Hello").sees("Choose from one to 4 models");
    tab.click("Add a model")
        .sees(model.name)
        .fill("wanted", "LOCAL 8b")
        .page()
        .keyboard()
        .press("Enter");
    tab.click("Send").sees("Hello there.");
    send(tab, "Again").sees("Hello again.");
    assertThat(tab.find("[name=message]")).hasValue("");

    tab.open("/playground/history").click("Hello").sees("Hello there.").sees("Hello again.");
    tab.click("Delete").sees("No conversations yet");
    tab.click("Providers").find(".providers summary").click();
    tab.click("Remove").sees("No providers yet");
  }

  @Test
  void modelsAnswerSideBySideAndEachIsApprovedStoppedOrRetriedAlone() {
    Tools.addDocument(
        patchbay.connect(Era.MODERN),
        "Release checklist",
        "A release needs an issue with the label release, and a green build.",
        "workspace");
    Model first =
        providers.model(
            Api.ANTHROPIC,
            "thorough-2",
            Says.call("issues__search", "{'query':'label:release is:open'}")
                .after("I will look for an open one first."),
            Says.call("issues__create", "{'title':'Release 2.4','labels':['release']}")
                .after("There is none, and the checklist asks for one [1]."),
            Says.text("I opened **Release 2.4**."));
    Model second =
        providers.model(
            Api.GEMINI,
            "swift-3",
            Says.text(
                    "A release needs two things [1]:\n\n1. An issue with the label `release`\n2. A green build\n\n| Step | State |\n|---|---|\n| Issue | Missing |\n| Build | Unknown |")
                .then(Ending.HELD));
    Model third =
        providers.model(
            Api.OPENAI,
            "steady-1",
            Says.refusal(429, "Rate limit reached for requests."),
            Says.text("Open an issue."));
    Tab tab = Tab.of(sandbox, operator).open("/playground");
    choose(tab, first, second)
        .click("Add a model")
        .sees(third.name)
        .screenshot("playground-picker")
        .click(third.name);
    tab.find("[name=library]").check();
    tab.fill("message", "What does a release need? Set it up.")
        .screenshot("playground-start")
        .click("Send");
    Locator columns = tab.find(".answer");

    assertThat(columns.nth(0)).containsText("Needs you");
    assertThat(columns.nth(1)).containsText("A green build");
    assertThat(columns.nth(2)).containsText("HTTP 429");
    tab.screenshot("playground");
    tab.page().reload();
    assertThat(columns.nth(1)).containsText("A green build");

    tab.click("Allow").sees("I opened Release 2.4.").click("Try again").sees("Open an issue.");
    assertThat(columns.nth(1)).containsText("Answering");
    tab.click("Stop all");
    assertThat(columns.nth(1)).containsText("Stopped");
    assertThat(columns.nth(0)).containsText("3,600 tokens in, 102 out");
    tab.find(".sources summary").click();
    tab.find(".call summary").first().click();
    tab.sees("issues:search").screenshot("playground-done");
    tab.find(".prose .citation").first().click();
    tab.sees("A release needs an issue with the label release");
    assertThat(tab.find("h1")).hasText("Release checklist");
    tab.open("/playground/history").screenshot("playground-history");
  }

  @Test
  void textFromModelsToolsAndDocumentsStaysText() {
    Tools.addDocument(patchbay.connect(Era.MODERN), HOSTILE, "Mallards " + HOSTILE, "workspace");
    String markup =
        "Look [1]: <img src=x onerror=alert(1) data-hostile> <script>alert(1)</script> ![leak]("
            + providers.url(Api.OPENAI)
            + "/leak) [go](javascript:alert(1)) <a hx-post=/playground/providers/remove hx-trigger=load data-hostile>x</a> <div class=answer id=main>the end</div>";
    String arguments = object("text", HOSTILE, "message", HOSTILE).toString();
    Model model =
        providers.model(
            Api.OPENAI,
            HOSTILE,
            new Says(
                markup,
                List.of(
                    new Says.Use("issues__fail", arguments),
                    new Says.Use(HOSTILE, "{}"),
                    new Says.Use("issues__echo", arguments)),
                Ending.HELD,
                200),
            Says.refusal(500, HOSTILE));
    Tab tab = Tab.of(sandbox, operator).open("/playground");
    choose(tab)
        .click("Add a model")
        .fill("wanted", HOSTILE)
        .click(HOSTILE)
        .find("[name=library]")
        .check();

    send(tab, "Mallards " + HOSTILE).sees("the end");
    model.released.countDown();
    tab.click("Allow").sees("It says: " + HOSTILE).screenshot("playground-hostile");

    assertThat(tab.find(".prose :is(img, script, [hx-post], [id], [href^=javascript])"))
        .hasCount(0);
    assertThat(tab.find(".prose .citation")).hasAttribute("title", HOSTILE);
    tab.open("/playground/history").sees("Mallards " + HOSTILE);
    tab.click("Providers")
        .click("Choose a model")
        .click(HOSTILE)
        .sees("which writes the answer")
        .screenshot("playground-providers");
    tab.click("Use none").sees("gives clients the matching passages");
  }
}
