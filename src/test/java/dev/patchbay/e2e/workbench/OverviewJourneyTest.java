package dev.patchbay.e2e.workbench;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
@Tag("node")
class OverviewJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void anEmptyHomeSaysWhatToDoOnEveryPage() {
    Tab tab = Tab.of(sandbox, Visitor.operator(sandbox.patchbay(new Config()).serve()));

    tab.open("/").sees("Welcome to Patchbay").screenshot("overview-empty");
    assertThat(tab.find(".steps .primary")).hasText("Add a server");
    tab.click("Tools").sees("No tools yet").screenshot("tools-empty");
    tab.click("Activity").sees("No calls yet").screenshot("activity-empty");
    tab.click("Library").sees("No documents yet").screenshot("library-empty");
  }

  @Test
  void anAdminSeesEveryonesFiguresAndAnyoneElseTheirOwn() {
    Mock shop = sandbox.mock("shop").tools(HOSTILE, "fail").start();
    Launch launch =
        sandbox.patchbay(
            Config.of(shop).server("broken", Config.command(List.of("no-such-program"))));
    String annsKey = launch.succeed("key", "create", "--user", "ann");
    String bobsKey = launch.succeed("key", "create", "--user", "bob", "--tools", "shop__fail");
    Patchbay patchbay = launch.serve();
    Visitor operator = Visitor.operator(patchbay);
    Tab tab =
        Tab.of(sandbox, operator)
            .open("/")
            .sees("1 of 2 needs attention")
            .screenshot("overview-new");
    assertThat(tab.find(".steps .primary")).hasText("Browse the tools");

    Client ann = patchbay.connect(Era.MODERN, annsKey);
    String hostileTool = ann.toolNames().get(0);
    IntStream.range(0, 9).forEach(call -> ann.callTool(hostileTool));
    patchbay.connect(Era.MODERN, bobsKey).callTool("shop__fail");
    eventually(() -> assertThat(operator.get("/").body()).contains("<b>10</b>"));

    tab.open("/").sees("10.0% of calls").screenshot("overview").click("30 days");
    assertThat(tab.find(".steps")).hasCount(0);
    assertThat(tab.find(".chart .errors rect:not([height='0.0%'])")).hasCount(1);
    tab.find("[aria-label='Trending tools'] a").first().click();
    assertThat(tab.find("[name=item]")).hasValue(HOSTILE);
    assertThat(tab.find("tbody tr")).hasCount(9);

    Visitor bob = Visitor.withKey(patchbay, bobsKey);
    assertThat(bob.get("/").body())
        .contains("100.0% of calls")
        .doesNotContain("broken", "<b>10</b>");
    assertThat(bob.get("/overview/tools").body()).contains("item=fail").doesNotContain("hostile");
    assertThat(bob.get("/overview/servers").body()).contains(">1<");
  }
}
