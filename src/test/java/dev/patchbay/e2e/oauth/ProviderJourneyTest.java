package dev.patchbay.e2e.oauth;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Signing in to the console through the identity provider. */
@Tag("browser")
class ProviderJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Issuer issuer;
  private static Launch launch;
  private static Patchbay patchbay;

  @BeforeAll
  static void serve() {
    issuer = sandbox.own(new Issuer());
    launch = sandbox.patchbay(configWith("leads")).env("CLIENT_SECRET", Issuer.CLIENT_SECRET);
    patchbay = launch.serve();
  }

  private static Config configWith(String admins) {
    return new Config()
        .set("workspaces", object("research", object("mcpServers", object())))
        .set(
            "identityProvider",
            issuer
                .settings(
                    object("group", "staff"),
                    object("group", admins, "workspaces", List.of("research"), "admin", true))
                .put("clientId", "console")
                .put("clientSecret", "${CLIENT_SECRET}"));
  }

  private static Tab signIn(ObjectNode claims) {
    issuer.signedIn = claims;
    return Tab.signedOut(sandbox, patchbay)
        .open("/clients")
        .screenshot("sign-in-provider")
        .click("Sign in with your organisation");
  }

  @Test
  void theRulesForTokensGiveAUserTheirWorkspacesForAsLongAsTheyApply() {
    Tab tab = signIn(issuer.claims(patchbay, Tab.HOSTILE, "groups", List.of("staff", "leads")));
    tab.sees("Connect a client").sees(Tab.HOSTILE).sees("Member");

    tab.find(".switcher summary").click();
    tab.click("research").sees("New key");

    Sandbox.write(launch.configFile(), configWith("others").toString());
    Wait.until("the new rules", () -> tab.open("/clients").page().content().contains("Member"));
  }

  @Test
  void aUserWhomNoRuleNamesOrATokenForAnotherAudienceIsTurnedAway() {
    signIn(issuer.claims(patchbay, "mallory")).expectError("status of 403").sees("No rule of");
    signIn(issuer.claims(patchbay, "ana", "groups", List.of("staff"), "aud", "elsewhere"))
        .expectError("status of 422")
        .sees("is not meant for");
  }

  @Test
  void onlyTheBrowserThatBeganASignInFinishesIt() {
    issuer.signedIn = issuer.claims(patchbay, "ana", "groups", List.of("staff"));
    Exchange begun = Visitor.form(patchbay.http("/sign-in/provider"));
    URI callback =
        URI.create(
            new Http(sandbox, URI.create(begun.header("Location"))).send("GET").header("Location"));

    assertThat(new Http(sandbox, callback).send("GET").status()).isEqualTo(422);
    assertThat(
            new Http(sandbox, callback)
                .header("Cookie", begun.header("Set-Cookie").split(";", 2)[0])
                .send("GET")
                .status())
        .isEqualTo(303);
  }
}
