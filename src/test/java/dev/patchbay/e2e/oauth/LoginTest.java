package dev.patchbay.e2e.oauth;

import static dev.patchbay.e2e.oauth.Provider.CANARY;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to sign in to a server, and where the sign-in then goes. */
@Tag("node")
class LoginTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock mock;
  private Provider provider;
  private Guard guard;

  @BeforeAll
  static void startMock() {
    mock = sandbox.mock("open").kind(ServerKind.LEGACY_HTTP).tools("echo").start();
  }

  @BeforeEach
  void guardIt() {
    provider = sandbox.own(new Provider());
    guard = sandbox.own(new Guard(provider, account -> mock));
  }

  private Config config(Object... settings) {
    return new Config().server("issues", guard.entry(settings));
  }

  @Test
  void aRunningGatewayNamesTheCommandAndTakesUpALoginAndALogout() {
    Launch launch = sandbox.patchbay(config().server(mock)).env("BROWSER", Logins.BROWSER);
    Client client = launch.stdio().connect(LEGACY);
    assertThat(client.toolNames()).containsExactly("open__echo");
    assertThat(client.callTool("issues__echo").errorMessage())
        .contains("'patchbay login issues --config " + launch.configFile() + "'");
    assertThat(provider.seen).as("a gateway starts no sign-in").isEmpty();

    Logins.assertSignedIn(launch.spawn("login", "issues", "--scope", "extra"));

    client.inbox().await("notifications/tools/list_changed");
    assertThat(client.toolNames()).containsExactly("issues__echo", "open__echo");
    assertThat(client.callTool("issues__echo", "text", "in").toolText()).isEqualTo("in");
    assertThat(provider.signIns)
        .singleElement()
        .satisfies(
            asked ->
                assertThat(asked)
                    .containsEntry("resource", guard.url)
                    .containsEntry("scope", "read extra"));

    assertThat(launch.run("logout", "issues").stderr()).contains("Signed out of 'issues'");
    Wait.eventually(
        () -> assertThat(client.callTool("issues__echo").text()).contains("patchbay login issues"));
  }

  @Test
  void aMachineWithNoBrowserTakesThePastedRedirectOfThatVerySignIn() {
    Child login = Logins.start(sandbox.patchbay(config()), "issues");
    String redirect = new Http(sandbox, Logins.linkOf(login)).send("GET").header("Location");
    String forged = redirect.replace("state=", "state=x");

    assertThat(new Http(sandbox, URI.create(forged)).send("GET").status()).isEqualTo(400);
    login.write(forged + "\n").awaitStderr("not the address of this sign-in");
    assertThat(provider.tokenRequests).isEmpty();

    Logins.assertSignedIn(login.write("  " + redirect + "\r\n"));
  }

  @Test
  void whereNoClientsAreRegisteredLoginAsksForOneAndPrintsTheRedirectUri() throws IOException {
    provider.metadata.remove("registration_endpoint");
    provider.client = "mine:" + CANARY;
    String redirectUri = Logins.freeRedirectUri();
    Child login =
        Logins.start(
            sandbox.patchbay(config("oauth", object("redirectUri", redirectUri))), "issues");

    Logins.openLink(login.write("mine\n" + CANARY + "\n"));

    assertThat(login.stderr()).contains("with the redirect URI " + redirectUri);
    assertThat(provider.signIns.get(0))
        .containsEntry("client_id", "mine")
        .containsEntry("redirect_uri", redirectUri);
  }

  @Test
  void aTokenWillDoInsteadUnlessTheServerRefusesIt() {
    provider.metadata.remove("registration_endpoint");
    guard.apiKeys.put(CANARY, "team");
    Launch launch = sandbox.patchbay(config());

    Logins.assertSignedIn(Logins.start(launch, "issues").write("\n" + CANARY + "\n"));
    Child.Exit wrong = Logins.start(launch, "issues", "--token").write("mistyped\n").finish();

    assertThat(wrong.code()).isOne();
    assertThat(wrong.stderr()).contains("refuses that token");
    assertThat(launch.run("call", "issues__echo", "{\"text\": \"kept\"}").stdout())
        .contains("kept");
  }

  @Test
  void aStoredTokenServesWebSocketAndSseServersToo() {
    Config config = new Config();
    for (String type : List.of("ws", "sse")) {
      config.server(
          sandbox
              .mock(type)
              .option("transport", type)
              .tools("echo")
              .option("requiredHeaders", object("Authorization", "Bearer " + CANARY))
              .start());
    }
    Launch launch = sandbox.patchbay(config);

    Stream.of("ws", "sse")
        .forEach(
            name ->
                Logins.assertSignedIn(Logins.start(launch, name, "--token").write(CANARY + "\n")));

    assertThat(launch.stdio().connect(MODERN).toolNames()).containsExactly("ws__echo", "sse__echo");
  }

  @Test
  void flawsInWhatAProviderSaysBesideThePointDoNotMatter() {
    provider
        .metadata
        .put("service_documentation", "see the wiki")
        .put("jwks_uri", "")
        .putNull("scopes_supported");
    provider
        .extras
        .put("logo_uri", "")
        .put("client_secret", "")
        .put("token_type", "user")
        .put("expires_in", "3600")
        .putArray("scope");

    Logins.logIn(sandbox.patchbay(config()), "issues");
  }

  @Test
  void aRegistrationIsKeptUnlessItsPortIsTaken() throws IOException {
    String redirectUri = Logins.freeRedirectUri();
    Launch launch = sandbox.patchbay(config("oauth", object("redirectUri", redirectUri)));

    Logins.logIn(launch, "issues");
    Logins.logIn(launch, "issues");
    sandbox.own(
        new ServerSocket(URI.create(redirectUri).getPort(), 0, InetAddress.getLoopbackAddress()));
    Logins.logIn(launch, "issues");

    List<String> ids = provider.signIns.stream().map(asked -> asked.get("client_id")).toList();
    assertThat(ids.get(1)).isEqualTo(ids.get(0)).isNotEqualTo(ids.get(2));
  }

  @Test
  void aTokenIsEncryptedAtRestAndGoesToNoOtherUrl() throws IOException {
    Launch launch = sandbox.patchbay(config());
    Logins.logIn(launch, "issues");
    try (Stream<Path> files = Files.walk(launch.home())) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(CANARY));
    }

    Sandbox.write(launch.configFile(), config("url", guard.origin() + "/other/mcp").toString());

    assertThat(launch.run("doctor").stdout()).contains("patchbay login issues");
    assertThat(guard.seen)
        .anyMatch(request -> request.startsWith("/other/mcp"))
        .noneMatch(request -> request.contains(CANARY));
  }

  @ParameterizedTest
  @ValueSource(strings = {"proxy_oauth", "delegate_oauth"})
  void mastersStrategiesSignEachUserInAtTheGivenEndpoints(String strategy) throws IOException {
    provider.client = "master:" + CANARY;
    JsonNode auth =
        object(
                "provider",
                "custom",
                "client_id",
                "master",
                "client_secret",
                "env:SECRET",
                "scopes",
                List.of("repo"))
            .put("authorization_endpoint", provider.issuer + "/authorize")
            .put("token_endpoint", provider.issuer + "/token");
    JsonNode server =
        guard.entry(
            "id",
            "issues",
            "auth_strategy",
            strategy,
            "auth_config",
            auth,
            "oauth",
            object("redirectUri", Logins.freeRedirectUri()));
    Launch launch =
        sandbox
            .patchbay()
            .config(object("servers", List.of(server)).toString())
            .env("SECRET", CANARY);

    Child login = Logins.start(launch, "issues");
    Logins.openLink(login);

    assertThat(login.stderr()).contains("for the user 'operator'");
    assertThat(provider.signIns.get(0)).containsEntry("scope", "repo");
    assertThat(launch.run("call", "issues.echo", "{\"text\": \"in\"}").stdout()).contains("in");
  }
}
