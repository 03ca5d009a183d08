package dev.patchbay.e2e.oauth;

import static dev.patchbay.e2e.oauth.Provider.CANARY;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With {@code "credentials": "user"}, nothing of one user's serves another. */
@Tag("node")
class PerUserTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String LIST_CHANGED = "notifications/tools/list_changed";

  private static Issuer issuer;
  private static Guard guard;
  private static Mock common;
  private static Launch launch;
  private static Patchbay gateway;

  /** Ana has signed in by OAuth, Ben has given an API key, and Cy has done neither. */
  @BeforeAll
  static void signIn() {
    issuer = sandbox.own(new Issuer());
    Map<String, Mock> mocks = Map.of("ana", mockOf("ana"), "ben", mockOf("ben"));
    guard = sandbox.own(new Guard(sandbox.own(new Provider()), mocks::get));
    guard.provider.account = "ana";
    guard.apiKeys.put(CANARY, "ben");
    common = mockOf("common");
    launch =
        sandbox.patchbay(
            Config.of(common)
                .server("mail", guard.entry("credentials", "user"))
                .set("identityProvider", issuer.settings(object("user", "*"))));
    Logins.logIn(launch, "mail", "--user", "ana");
    Logins.assertSignedIn(
        Logins.start(launch, "mail", "--user", "ben", "--token-header", "X-API-Key")
            .write(CANARY + "\n"));
    gateway = launch.serve();
  }

  private static Mock mockOf(String name) {
    return sandbox
        .mock(name)
        .kind(ServerKind.LEGACY_HTTP)
        .tools("whoami", "add", "remove", "of_" + name)
        .resources("mail://" + name)
        .start();
  }

  private static Client connect(Patchbay to, Era era, String user) {
    return to.client(era).header("Authorization", issuer.bearer(to, user)).connect();
  }

  private static void assertHasOnlyItsOwn(Client client, String user) {
    assertThat(client.toolNames())
        .filteredOn(name -> name.contains("__of_"))
        .containsExactly("common__of_common", "mail__of_" + user);
    assertThat(Json.each(client.list("resources/list", "resources"), "uri"))
        .containsExactly("mail://common", "mail://" + user);
    assertThat(client.callTool("mail__whoami").toolText()).isEqualTo(user);
  }

  private static void assertHasNothing(Client client, String user) {
    assertThat(client.toolNames()).isNotEmpty().allMatch(name -> name.startsWith("common__"));
    assertThat(client.callTool("mail__whoami").errorMessage())
        .contains("patchbay login mail --user " + user);
  }

  @ParameterizedTest
  @EnumSource
  void eachHasTheirOwnListsAndConnection(Era era) {
    assertHasOnlyItsOwn(connect(gateway, era, "ana"), "ana");
    assertHasOnlyItsOwn(connect(gateway, era, "ben"), "ben");
    assertHasNothing(connect(gateway, era, "cy"), "cy");
  }

  @Test
  void aSharedCacheIsToldToKeepOff() {
    assertThat(
            connect(gateway, MODERN, "ana")
                .request("tools/list")
                .result()
                .path("cacheScope")
                .asText())
        .isEqualTo("private");
  }

  @Test
  void aChangeInOnesListIsToldToNobodyElse() {
    Client ana = connect(gateway, LEGACY, "ana").listen();
    Client ben = connect(gateway, LEGACY, "ben").listen();
    ana.toolNames();
    ben.toolNames();

    ana.callTool("mail__add", "entry", "private");
    ana.inbox().await(LIST_CHANGED);
    // What is common comes later on the same stream, so anything of Ana's would be there by then.
    ben.callTool("common__add", "list", "prompts", "entry", object("name", "marker"));
    ben.inbox().await("notifications/prompts/list_changed");

    assertThat(ben.inbox().withMethod(LIST_CHANGED)).isEmpty();
    assertThat(ana.toolNames()).contains("mail__private");
    assertThat(ben.toolNames()).doesNotContain("mail__private");
  }

  @Test
  void theNextProcessRecallsNobodysListForAnother() {
    Patchbay earlier = launch.serve();
    assertHasOnlyItsOwn(connect(earlier, MODERN, "ana"), "ana");
    earlier.process().close();

    Patchbay next = launch.serve();

    assertHasNothing(connect(next, MODERN, "cy"), "cy");
    assertHasOnlyItsOwn(connect(next, MODERN, "ben"), "ben");
    assertThat(launch.run("tools").stdout()).contains("common__whoami").doesNotContain("mail__");
  }

  @Test
  void aKeyActsForItsUserAndNeitherItNorATokenReachesAServer() {
    String key = launch.run("key", "create", "--user", "ben").stdout().strip();
    String token = issuer.bearer(gateway, "ben");

    for (String credential : List.of("Bearer " + key, token)) {
      Client client = gateway.client(MODERN).header("Authorization", credential);
      assertHasOnlyItsOwn(client, "ben");
      assertThat(client.callTool("common__whoami").toolText()).isEqualTo("common");
    }

    assertThat(guard.seen.toString()).doesNotContain(key, token.substring(token.lastIndexOf('.')));
    assertThat(common.journal().events()).allMatch(event -> event.header("authorization") == null);
  }
}
