package dev.patchbay.e2e.oauth;

import static dev.patchbay.e2e.oauth.Provider.CANARY;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A sign-in lasts without the person, until the provider ends it. */
@Tag("node")
class RenewalTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock mock;
  private Provider provider;
  private Guard guard;

  @BeforeAll
  static void startMock() {
    mock = sandbox.mock("open").kind(ServerKind.MODERN_HTTP).tools("echo", "whoami").start();
  }

  @BeforeEach
  void guardIt() {
    provider = sandbox.own(new Provider());
    guard = sandbox.own(new Guard(provider, account -> mock));
  }

  private Config config(Object... settings) {
    return new Config().server("issues", guard.entry(settings));
  }

  private Launch signedIn(Config config) {
    Launch launch = sandbox.patchbay(config);
    Logins.logIn(launch, "issues");
    return launch;
  }

  private static Client working(Launch launch) {
    Client client = launch.stdio().connect(LEGACY);
    assertWorks(client);
    return client;
  }

  private static void assertWorks(Client client) {
    assertThat(client.callTool("issues__echo", "text", "ok").toolText()).isEqualTo("ok");
  }

  private static List<Call> tenCalls(List<Client> clients) {
    return IntStream.range(0, 10)
        .mapToObj(
            n ->
                clients
                    .get(n % clients.size())
                    .start(Request.toolCall("issues__echo", "text", "ok")))
        .toList();
  }

  private void awaitExpiry() {
    Wait.until("the end of the tokens", () -> provider.millisLeft() < 0);
    provider.tokenRequests.clear();
    guard.refusals.set(0);
  }

  @Test
  void tenCallsInThreeProcessesShareOneRefresh() {
    provider.lifetimeSeconds = 2;
    Launch launch = signedIn(config());
    List<Client> clients = Stream.generate(() -> working(launch)).limit(3).toList();
    awaitExpiry();
    provider.lifetimeSeconds = 3600;

    assertThat(tenCalls(clients)).allMatch(call -> call.reply().toolText().equals("ok"));
    assertThat(provider.tokenRequests)
        .singleElement()
        .satisfies(form -> assertThat(form).containsEntry("resource", guard.url));
    assertThat(guard.refusals).as("expired tokens that were sent").hasValue(0);

    // This time nobody knows until the server says so, and all ten know before the provider
    // answers.
    provider.accessTokens.clear();
    provider.beforeToken = () -> Wait.until("ten refusals", () -> guard.refusals.get() >= 10);

    assertThat(tenCalls(clients)).allMatch(call -> call.reply().toolText().equals("ok"));
    assertThat(provider.tokenRequests).hasSize(2);
  }

  @Test
  void aTokenInUseIsRenewedBeforeItEnds() {
    provider.lifetimeSeconds = 2;
    Client client = working(signedIn(config()));
    AtomicBoolean renewedEarly = new AtomicBoolean();
    provider.beforeToken = () -> renewedEarly.compareAndSet(false, provider.millisLeft() > 300);

    Wait.until(
        "a refresh of a token that is still good",
        () -> {
          assertWorks(client);
          return renewedEarly.get();
        });
  }

  @Test
  void anOutageIsSatOutAndARevocationIsReportedOnce() {
    provider.lifetimeSeconds = 2;
    Launch launch = signedIn(config().server(mock));
    List<Patchbay> gateways = List.of(launch.stdio(), launch.stdio());
    List<Client> clients = gateways.stream().map(gateway -> gateway.connect(LEGACY)).toList();
    clients.forEach(RenewalTest::assertWorks);
    awaitExpiry();

    provider.down = true;
    assertThat(clients.get(0).callTool("issues__echo").errorMessage())
        .contains("temporarily_unavailable")
        .doesNotContain("login");
    provider.down = false;
    clients.forEach(RenewalTest::assertWorks);

    awaitExpiry();
    provider.revokeAll();
    assertThat(tenCalls(clients))
        .allSatisfy(
            call ->
                assertThat(call.reply().errorMessage()).containsOnlyOnce("patchbay login issues"));
    assertThat(provider.tokenRequests).hasSize(1);
    assertThat(clients.get(0).callTool("open__whoami").toolText()).isEqualTo("open");

    gateways.forEach(gateway -> gateway.process().finish());
    JsonNode notifications = Json.parse(launch.run("notifications", "--json").stdout());
    assertThat(notifications).hasSize(1);
    assertThat(notifications.at("/0/message").asText())
        .contains("revoked", "patchbay login issues");
    assertThat(notifications.at("/0/count").asInt()).isOne();
  }

  @Test
  void aRotatedClientSecretKeepsTheSignIn() throws IOException {
    ObjectNode oauth =
        object("clientId", "app", "clientSecret", "first", "redirectUri", Logins.freeRedirectUri());
    provider.client = "app:first";
    Launch launch = signedIn(config("oauth", oauth));

    provider.client = "app:second";
    provider.accessTokens.clear();
    Sandbox.write(
        launch.configFile(), config("oauth", oauth.put("clientSecret", "second")).toString());

    working(launch);
  }

  @Test
  void aGatewayAsksForMoreScopeByNamingTheCommand() {
    guard.scopeFor = body -> body.contains("whoami") ? "write" : null;
    Launch launch = signedIn(config());
    Client client = working(launch);

    assertThat(client.callTool("issues__whoami").errorMessage())
        .contains("'write'", "patchbay login issues");
    assertWorks(client);
    Logins.logIn(launch, "issues");

    assertThat(provider.signIns.get(1)).containsEntry("scope", "read write");
    assertThat(client.callTool("issues__whoami").toolText()).isEqualTo("open");
  }

  @Test
  void aBridgeOpensTheBrowserThreeTimesAtMostAndTheNextOneNotAtAll() {
    AtomicInteger scopes = new AtomicInteger();
    guard.scopeFor = body -> body.contains("whoami") ? "more" + scopes.incrementAndGet() : null;
    Launch bridge = sandbox.patchbay().options("--url", guard.url).env("BROWSER", Logins.BROWSER);
    Client client = bridge.stdio().connect(LEGACY);

    assertThat(client.callTool("whoami").errorMessage()).contains("403", "patchbay login --url");
    assertThat(client.callTool("whoami").errorMessage()).contains("403");
    assertThat(bridge.stdio().connect(MODERN).callTool("echo", "text", "ok").toolText())
        .isEqualTo("ok");

    assertThat(provider.signIns)
        .extracting(asked -> asked.get("scope"))
        .containsExactly("read", "read more1", "read more1 more2");
  }

  @Test
  void clientCredentialsNeedNoPersonAndShowNoSecret() {
    provider.client = "app:" + CANARY;
    JsonNode oauth =
        object("grant", "client_credentials", "clientId", "app", "clientSecret", CANARY);
    Launch launch =
        sandbox
            .patchbay(
                config(
                    "oauth",
                    oauth,
                    "url",
                    guard.url + "?key=" + CANARY,
                    "headers",
                    object("X-Tenant", CANARY)))
            .env("LOG_LEVEL", "debug");
    Patchbay gateway = launch.stdio();
    Client client = gateway.connect(LEGACY);
    assertWorks(client);

    provider.client = "app:other";
    provider.revokeAll();

    Wait.eventually(
        () ->
            assertThat(client.callTool("issues__echo").errorMessage())
                .contains("invalid_client", "[redacted]"));
    assertThat(client.inbox().all()).noneMatch(message -> message.text().contains(CANARY));
    assertThat(gateway.process().finish().stderr()).doesNotContain(CANARY);
    for (String command : List.of("doctor", "server list --json", "activity --json")) {
      assertThat(launch.run(command.split(" ")).toString())
          .contains("issues")
          .doesNotContain(CANARY);
    }
  }

  @Test
  void nimbusStaysUnloadedWithoutOAuthAndWhileATokenIsGood() {
    Launch launch = signedIn(config().server(mock));
    Path classes = launch.folder().resolve("classes.log");
    Patchbay gateway = launch.env("PATCHBAY_JAVA_OPTS", "-Xlog:class+load:file=" + classes).serve();
    Client client = gateway.connect(MODERN);

    assertWorks(client);
    assertThat(client.callTool("open__whoami").toolText()).isEqualTo("open");
    gateway.process().close();

    assertThat(classes)
        .content(UTF_8)
        .contains("dev.patchbay.oauth.HeldToken")
        .doesNotContain("com.nimbusds");
  }
}
