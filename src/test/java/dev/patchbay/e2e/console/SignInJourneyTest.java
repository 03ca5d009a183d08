package dev.patchbay.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
class SignInJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Launch launch;
  private static Patchbay patchbay;

  @BeforeAll
  static void serve() {
    launch =
        sandbox.patchbay(
            new Config().set("workspaces", Map.of("research", Map.of("mcpServers", Map.of()))));
    patchbay = launch.serve();
  }

  @Test
  void theLinkSignsTheOperatorInOnce() {
    Tab tab = Tab.signedOut(sandbox, patchbay).open(Visitor.linkOf(patchbay));
    tab.screenshot("link").click("Open the console").sees("All workspaces");

    tab.find(".switcher summary").click();
    tab.screenshot("switcher").click("research");
    assertThat(tab.find(".switcher summary b")).hasText("research");

    tab.click("Sign out").sees("Sign in with a key");
    tab.open(Visitor.linkOf(patchbay)).click("Open the console").sees("This link has been used");
  }

  @Test
  void aKeySignsItsUserInUntilItIsRevoked() {
    String key = launch.succeed("key", "create", "--user", Tab.HOSTILE);
    Tab tab = Tab.signedOut(sandbox, patchbay).open("/sign-in");

    tab.fill("key", "wrong")
        .click("Sign in with a key")
        .sees("The key is unknown")
        .screenshot("sign-in");
    tab.fill("key", key).click("Sign in with a key").sees(Tab.HOSTILE);

    launch.succeed("key", "revoke", key);
    tab.sees("Sign in with a key");
  }
}
