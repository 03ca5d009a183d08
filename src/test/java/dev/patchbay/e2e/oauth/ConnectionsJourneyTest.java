package dev.patchbay.e2e.oauth;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Signing in to servers from the console. */
@Tag("browser")
@Tag("node")
class ConnectionsJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Guard guard;
  private static Launch launch;
  private static Patchbay patchbay;
  private static Visitor operator;

  @BeforeAll
  static void serve() {
    Mock mock = sandbox.mock("inbox").kind(ServerKind.LEGACY_HTTP).tools("whoami").start();
    guard = sandbox.own(new Guard(sandbox.own(new Provider()), account -> mock));
    launch =
        sandbox.patchbay(
            new Config()
                .server("mail", guard.entry("credentials", "user"))
                .server("issues", guard.entry())
                .server(Tab.HOSTILE, guard.entry("credentials", "user")));
    patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
  }

  private static Client withUrlElicitation(Era era, String key) {
    return patchbay
        .client(era)
        .header("Authorization", "Bearer " + key)
        .capability("elicitation", object("url", object()));
  }

  private static void awaitAccess(String key, String tool) {
    Client client = patchbay.connect(Era.MODERN, key);
    Wait.until("the server's tools", () -> client.toolNames().contains(tool));
    assertThat(client.callTool(tool).toolText()).isEqualTo("inbox");
  }

  @Test
  void aCallLeadsItsUserAndNobodyElseToSignIn() {
    String key = operator.newKey("user", "ana " + Tab.HOSTILE);
    String other = operator.newKey("user", "ben");
    Message refusal = withUrlElicitation(Era.LEGACY, key).connect().callTool("mail__whoami");
    String link = refusal.error().at("/data/elicitations/0/url").asText();
    assertThat(refusal.errorCode()).isEqualTo(-32042);
    assertThat(patchbay.connect(Era.LEGACY, key).callTool("mail__whoami").errorMessage())
        .endsWith(link);

    assertThat(Visitor.withKey(patchbay, other).get(link).status()).isEqualTo(403);
    Tab tab =
        Tab.signedOut(sandbox, patchbay).open(link).fill("key", key).click("Sign in with a key");
    tab.sees("Not signed in").screenshot("connection").click("Sign in").sees("Sign in again");

    awaitAccess(key, "mail__whoami");
    assertThat(patchbay.connect(Era.MODERN, other).toolNames()).doesNotContain("mail__whoami");
    assertThat(tab.click("All connections").sees(Tab.HOSTILE).page().content())
        .doesNotContain("issues", Provider.CANARY);
    tab.click("Disconnect").sees("Signed out of 'mail'");
    Wait.eventually(
        () ->
            assertThat(patchbay.connect(Era.MODERN, key).callTool("mail__whoami").errorMessage())
                .contains("needs a sign-in"));
  }

  @Test
  void aModernClientIsAskedToOpenTheLinkAndItsCallThenGoesThrough() {
    String key = operator.newKey("user", "cy");
    Visitor cy = Visitor.withKey(patchbay, key);
    guard.apiKeys.put("cy-token", "cy");
    List<String> links = new CopyOnWriteArrayList<>();
    Client client =
        withUrlElicitation(Era.MODERN, key)
            .answering(
                "elicitation/create",
                asked -> {
                  links.add(asked.path("url").asText());
                  cy.post("/connections/token?server=mail", "token", "cy-token").status();
                  return object("action", "accept");
                });

    assertThat(client.connect().callTool("mail__whoami").toolText()).isEqualTo("inbox");
    assertThat(links.get(0)).endsWith("/connections?server=mail&workspace=default&user=cy");
  }

  @Test
  void aUserGivesAHeaderSecretOfTheirOwn() {
    String key = operator.newKey("user", "di");
    guard.apiKeys.put(Provider.CANARY, "di");
    Tab tab = Tab.of(sandbox, Visitor.withKey(patchbay, key)).open("/connections?server=mail");

    tab.find("li summary").click();
    tab.fill("token", "wrong")
        .fill("header", "X-API-Key")
        .click("Save token")
        .sees("The server refuses that token")
        .screenshot("token");
    tab.fill("token", Provider.CANARY).click("Save token").sees("Sign in again");

    awaitAccess(key, "mail__whoami");
    assertThat(launch.storedText()).doesNotContain(Provider.CANARY);
  }

  @Test
  void aSignInIsFinishedOnceByItsOwnUserOnAnyProcess() throws Exception {
    String key = operator.newKey("user", "eve");
    Visitor eve = Visitor.withKey(patchbay, key);
    URI page = URI.create(eve.post("/connections/sign-in?server=mail").header("Location"));
    URI redirect = URI.create(new Http(sandbox, page).send("GET").header("Location"));
    String callback = redirect.getPath() + "?" + redirect.getRawQuery();
    Patchbay other = launch.serve();

    assertThat(Visitor.withKey(patchbay, operator.newKey("user", "fay")).get(callback).status())
        .isEqualTo(422);
    assertThat(new Visitor(other, eve.cookie()).get(callback).status()).isEqualTo(303);
    assertThat(eve.get(callback).status()).isEqualTo(422);
    awaitAccess(key, "mail__whoami");
  }

  @Test
  void onlyAnAdminSignsTheWorkspaceIn() {
    String key = operator.newKey("user", "gus");
    assertThat(Visitor.withKey(patchbay, key).post("/connections/sign-in?server=issues").status())
        .isEqualTo(403);

    Tab tab =
        Tab.of(sandbox, operator)
            .open("/servers/status?name=issues")
            .sees("Needs a sign-in")
            .screenshot("status-signed-out");
    tab.click("Sign in").sees("Not signed in").click("Sign in").sees("Sign in again");

    awaitAccess(key, "issues__whoami");
    tab.click("All connections").screenshot("connections").click("Disconnect").sees("Signed out");
  }
}
