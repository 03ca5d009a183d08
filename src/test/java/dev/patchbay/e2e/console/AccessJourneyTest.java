package dev.patchbay.e2e.console;

import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
class AccessJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aWorkspaceGetsAKeyThatIsShownOnceAndRevoked() {
    Launch launch = sandbox.patchbay();
    Patchbay patchbay = launch.serve();
    Tab tab =
        Tab.of(sandbox, Visitor.operator(patchbay))
            .open("/connections")
            .sees("Nothing to sign in to")
            .screenshot("connections-empty");
    tab.click("Workspaces").fill("name", HOSTILE).click("Create workspace").sees("part of a URL");
    tab.fill("name", "research").click("Create workspace").sees("switched to it");

    tab.click("Clients and keys").fill("user", HOSTILE).fill("tools", "pluggedin_*," + HOSTILE);
    tab.find("[name=days]").selectOption("30");
    tab.click("Create key").sees("The key for " + HOSTILE).screenshot("key-issued");
    String key = tab.find("#issued pre").textContent();
    assertThat(tab.find("[data-chosen-by=codex] pre").textContent())
        .contains("Bearer " + key, "/w/research/mcp");
    assertThat(patchbay.connect(Era.MODERN, key).toolNames()).isNotEmpty();

    assertThat(tab.click("Done").sees("Revoke").screenshot("clients").page().content())
        .doesNotContain(key);
    tab.click("Revoke").sees("Revoked the key");
    assertThat(patchbay.http().header("Authorization", "Bearer " + key).post("{}").status())
        .isEqualTo(401);

    tab.click("Workspaces")
        .screenshot("workspaces")
        .click("Make active")
        .sees("'research' is active");
    assertThat(launch.succeed("workspace", "list")).containsPattern("research +(yes|true)");
    tab.click("Make active").sees("'default' is active").click("Remove").sees("Removed.");
    assertThat(tab.find(".switcher summary b").textContent()).isEqualTo("default");
  }
}
