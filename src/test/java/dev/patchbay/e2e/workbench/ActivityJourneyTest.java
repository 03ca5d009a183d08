package dev.patchbay.e2e.workbench;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import dev.patchbay.console.Formats;
import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
@Tag("node")
class ActivityJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Visitor operator;
  private static Visitor ann;
  private static Client annsClient;
  private static Client othersClient;

  @BeforeAll
  static void serve() {
    Mock shop = sandbox.mock("shop").tools("echo", "fail", "whoami", HOSTILE).start();
    Launch launch = sandbox.patchbay(Config.of(shop).set("builtinTools", true));
    String annsKey = launch.succeed("key", "create", "--user", "ann");
    String othersKey = launch.succeed("key", "create", "--user", HOSTILE);
    Patchbay patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
    ann = Visitor.withKey(patchbay, annsKey);
    annsClient = patchbay.connect(Era.MODERN, annsKey);
    othersClient = patchbay.connect(Era.MODERN, othersKey);
  }

  @Test
  void callsAppearAsTheyEndAndFiltersNarrowTheListAndTheExport() throws IOException {
    Tab tab = Tab.of(sandbox, operator).open("/activity?server=shop");

    annsClient.callTool("shop__fail");
    othersClient.callTool(
        othersClient.toolNames().stream()
            .filter(name -> name.contains("img"))
            .findFirst()
            .orElseThrow());

    assertThat(tab.find("tbody tr:first-child td"))
        .containsText(new String[] {HOSTILE, "shop", HOSTILE, "OK"});
    tab.screenshot("activity").find("[name=outcome]").selectOption("Tool error");
    assertThat(tab.find("tbody tr")).hasCount(1);
    annsClient.callTool("shop__fail");
    assertThat(tab.find("tbody tr")).hasCount(2);

    Download export = tab.page().waitForDownload(() -> tab.click("Export CSV"));
    assertThat(export.suggestedFilename()).isEqualTo("activity-default.csv");
    List<String> lines = Files.readAllLines(export.path());
    assertThat(lines.get(0)).startsWith("\uFEFFtime,workspace,user,key,server,kind,item,outcome,");
    assertThat(lines.subList(1, lines.size()))
        .hasSize(2)
        .allMatch(line -> line.contains(",shop,tool,fail,tool_error,"));

    tab.page().getByLabel("Pause").check();
    assertThat(tab.find("#calls[data-live]")).hasCount(0);
    tab.fill("item", HOSTILE).sees("No calls match");
  }

  @Test
  void anExportedNameIsNoFormula() {
    annsClient.callTool("=SUM(1,2)");

    eventually(
        () -> assertThat(ann.get("/activity/export").body()).contains(",\"'=SUM(1,2)\",refused,"));
  }

  @Test
  void someoneWhoIsNoAdminSeesOnlyTheirOwnCalls() {
    othersClient.callTool("shop__whoami");
    annsClient.callTool("shop__echo");
    eventually(() -> assertThat(operator.get("/activity").body()).contains(">whoami<", ">echo<"));

    String asOther = "?user=" + Formats.inUrl(HOSTILE);
    for (String page : List.of("/activity", "/activity/export")) {
      assertThat(ann.get(page + asOther).body()).contains("echo").doesNotContain("whoami");
    }
    Tab tab = Tab.of(sandbox, ann).open("/activity" + asOther);
    othersClient.callTool("shop__whoami");
    annsClient.callTool("the-last-one");
    assertThat(tab.sees("the-last-one").find("tbody")).not().containsText("whoami");
  }

  @Test
  void notificationsArriveLiveAndTheUnreadCountFollows() {
    Tab tab =
        Tab.of(sandbox, operator)
            .open("/notifications")
            .sees("No notifications")
            .screenshot("notifications-empty");

    notify(HOSTILE, "INFO", "`" + HOSTILE + "` <script>alert(1)</script> ![a chart](/health)");
    notify("Too deep", "WARNING", ">".repeat(10_000) + " text");
    notify("The report is ready", "SUCCESS", "All **42** invoices were matched.");

    assertThat(tab.find("#unread")).hasText("3");
    assertThat(tab.find(".notification strong")).hasText("42");
    assertThat(tab.find(".notification img, .notification script")).hasCount(0);
    tab.click("Mark as done").sees("Done").screenshot("notifications");
    assertThat(tab.find("#unread")).hasText("2");
    tab.click("Delete").click("Mark all as read");
    assertThat(tab.find("#unread")).isEmpty();
    assertThat(tab.find(".notification")).hasCount(2);
    tab.click("Unread").sees("You have read them all");
  }

  private static void notify(String title, String severity, String message) {
    othersClient
        .callTool(
            "pluggedin_send_notification", "title", title, "severity", severity, "message", message)
        .result();
  }
}
