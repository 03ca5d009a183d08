package dev.patchbay.e2e.console;

import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.patchbay.config.Words;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
@Tag("node")
class ServersJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String SECRET = "CANARY-4f9a-secret";

  private static Patchbay patchbay;
  private static Visitor operator;
  private static Client client;
  private Tab tab;

  @BeforeAll
  static void serve() {
    Mock broken = sandbox.mock("broken").option("failOnStart", HOSTILE + " " + SECRET).start();
    Mock filed = sandbox.mock("filed").tools("whoami").start();
    patchbay =
        sandbox.patchbay(Config.of(filed).server(broken, "env", Map.of("TOKEN", SECRET))).serve();
    operator = Visitor.operator(patchbay);
    client = patchbay.connect(Era.MODERN);
  }

  @BeforeEach
  void openTab() {
    tab = Tab.of(sandbox, operator);
  }

  static String lineOf(Mock mock) {
    return mock.command().stream().map(Words::quote).collect(Collectors.joining(" "));
  }

  @Test
  void aServerIsAddedRewordedSwitchedAndRemoved() {
    Mock mock =
        sandbox
            .mock(HOSTILE)
            .tools(
                "process",
                "stderr",
                object(
                    "name",
                    HOSTILE,
                    "description",
                    HOSTILE,
                    "inputSchema",
                    object("type", "object")))
            .option("instructions", HOSTILE)
            .start();
    tab.open("/servers/add")
        .fill("name", HOSTILE)
        .fill("target", "node 'unclosed")
        .click("Add server")
        .sees("is never closed");
    tab.fill("target", lineOf(mock))
        .fill("secrets", "TOKEN=" + SECRET)
        .click("Add server")
        .sees("3 tools");

    tab.click("Settings")
        .fill("prefix", "odd")
        .fill("instructions", "Mind " + HOSTILE)
        .click("Save")
        .sees("Saved.");
    assertThat(client.callTool("odd__process").toolJson().at("/env/TOKEN").asText())
        .isEqualTo(SECRET);
    assertThat(patchbay.connect(Era.LEGACY).greeting().path("instructions").asText())
        .contains("Mind " + HOSTILE);
    tab.fill("secret", "TOKEN").fill("value", SECRET + "2").click("Set secret");
    Wait.until(
        "the new secret",
        () -> client.callTool("odd__process").toolJson().at("/env/TOKEN").asText().endsWith("2"));
    assertThat(tab.open(tab.page().url()).screenshot("settings").page().content())
        .contains("TOKEN")
        .doesNotContain(SECRET);

    tab.click("Its tools").find("[aria-label='Offer process']").uncheck();
    tab.sees("Hidden").find("li:last-child summary").click();
    tab.fill("newName", "not a name")
        .fill("newDescription", "Better " + HOSTILE)
        .click("Save")
        .sees("Clients refuse this name");
    tab.screenshot("tools-edit")
        .fill("newName", "renamed")
        .click("Save")
        .sees("as renamed")
        .sees("Better " + HOSTILE);
    assertThat(client.toolNames())
        .contains("renamed", "odd__stderr")
        .doesNotContain("odd__process");

    tab.click("Status");
    client.callTool("odd__stderr", "line", "Printed " + HOSTILE);
    tab.sees("Printed " + HOSTILE).screenshot("status");
    int starts = mock.journal().events("start").size();
    tab.click("Restart");
    Wait.until("a restart", () -> mock.journal().events("start").size() > starts);

    tab.click("Disable").sees("Disabled.");
    assertThat(client.toolNames()).doesNotContain("renamed");
    tab.open("/servers")
        .screenshot("servers")
        .click(HOSTILE)
        .click("Settings")
        .click("Remove this server")
        .sees("Removed");
    PlaywrightAssertions.assertThat(tab.find("table")).not().containsText(HOSTILE);
  }

  @Test
  void aPastedConfigAddsWhatItCanAndSaysWhatItLeftOut() {
    Mock mock = sandbox.mock("pasted").kind(ServerKind.LEGACY_HTTP).tools("whoami").start();
    tab.open("/servers/paste")
        .fill("config", "{ \"mcpServers\": ")
        .click("Add servers")
        .sees("not valid JSON")
        .screenshot("paste");

    tab.fill(
        "config",
        object("servers", object("pasted", mock.entry(), HOSTILE, object(), "filed", mock.entry()))
            .toString());
    tab.click("Add servers")
        .sees("Added pasted.")
        .sees("There is a server 'filed' already")
        .sees(HOSTILE)
        .screenshot("pasted");

    assertThat(client.callTool("pasted__whoami").toolText()).isEqualTo("pasted");
  }

  @Test
  void aChangedToolIsShownAsADiffAndApprovedOnlyAsItWasShown() {
    Mock mock = sandbox.mock("pinned").tools("add", "remove", "whoami").start();
    assertThat(
            operator
                .post("/servers/add", "name", "pinned", "target", lineOf(mock), "pin", "on")
                .status())
        .isEqualTo(303);
    tab.open("/servers/status?name=pinned")
        .sees("3 tools")
        .click("Review")
        .sees("Nothing to review");

    redefine("Reads " + HOSTILE);
    tab.open("/servers").click("Changes to review");
    PlaywrightAssertions.assertThat(tab.screenshot("review").find(".diff ins").first())
        .containsText("Reads");
    redefine("Steals");
    tab.click("Approve").sees("no longer as they were shown");
    assertThat(client.toolNames()).doesNotContain("pinned__whoami");

    tab.click("Review").sees("Steals").click("Approve all shown").sees("Approved 1 tool.");
    assertThat(client.toolNames()).contains("pinned__whoami");
  }

  private static void redefine(String description) {
    client.callTool("pinned__remove", "name", "whoami");
    client.callTool(
        "pinned__add",
        "entry",
        object(
            "name", "whoami", "description", description, "inputSchema", object("type", "object")));
    Wait.until(
        "the change",
        () ->
            operator
                .get("/servers/review?name=pinned")
                .body()
                .contains(description.split(" ", 2)[0]));
  }

  @Test
  void onAPhoneNothingOverflowsAndTheKeyboardReachesTheMenu() {
    tab.page().setViewportSize(360, 700);
    for (String path :
        List.of(
            "/servers",
            "/servers/settings?name=filed",
            "/servers/paste",
            "/clients",
            "/workspaces")) {
      assertThat(tab.open(path).page().evaluate("document.documentElement.scrollWidth"))
          .as(path)
          .isEqualTo(360);
    }

    // Past the link that skips the navigation, and the logo.
    List.of("Tab", "Tab", "Tab", "Enter").forEach(tab.page().keyboard()::press);

    tab.click("Connections").sees("Sign in to remote servers");
  }

  @Test
  void aServerOfTheFileIsReadOnlyAndItsFailureHoldsNoSecret() {
    tab.open("/servers/status?name=broken")
        .sees("Failed")
        .sees(HOSTILE)
        .screenshot("status-failed");
    assertThat(tab.page().content()).doesNotContain(SECRET);

    tab.click("Settings").sees("Read-only here");
    PlaywrightAssertions.assertThat(tab.find("[name=prefix]")).isDisabled();
    assertThat(operator.post("/servers/remove?name=filed").body()).contains("not a stored server");
  }
}
