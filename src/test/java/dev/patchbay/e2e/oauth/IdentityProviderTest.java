package dev.patchbay.e2e.oauth;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.MACSigner;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of an identity provider's tokens let a client in, and to what. */
@Tag("node")
class IdentityProviderTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String METADATA = "/.well-known/oauth-protected-resource";

  private static Issuer issuer;
  private static Patchbay gateway;

  @BeforeAll
  static void serve() {
    issuer = sandbox.own(new Issuer());
    Mock main = sandbox.mock("main").tools("echo", "whoami").start();
    Mock lab = sandbox.mock("lab").tools("whoami").start();
    ObjectNode settings =
        issuer.settings(
            object("user", "dev-*"),
            object("user", "oper*"),
            object("group", "readers", "tools", List.of("main__who*")),
            object("group", "writers", "tools", List.of("main__echo")),
            object(
                "claims",
                object("realm.roles", "scientist", "scope", "mcp"),
                "workspaces",
                List.of("lab")));
    Launch launch =
        sandbox.patchbay(
            Config.of(main)
                .set("workspaces", object("lab", object("mcpServers", object("lab", lab.entry()))))
                .set("identityProvider", settings.set("scopes", Json.tree(List.of("mcp")))));
    gateway = launch.serve();
  }

  private static Exchange list(Patchbay at, String path, String authorization) {
    return at.http(path)
        .header("Authorization", authorization)
        .post(Request.of("tools/list").id(1));
  }

  private static Exchange list(String authorization) {
    return list(gateway, "/mcp", authorization);
  }

  private static Client client(Era era, String user, Object... claims) {
    return gateway.client(era).header("Authorization", issuer.bearer(gateway, user, claims));
  }

  private static void assertInvalid(String authorization) {
    Exchange refusal = list(authorization);
    assertThat(refusal.status()).isEqualTo(401);
    assertThat(refusal.header("WWW-Authenticate")).contains("error=\"invalid_token\"", METADATA);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/w/lab/mcp"})
  void aStrangerIsToldWhereToSignIn(String path) {
    Exchange refusal = list(gateway, path, null);
    JsonNode metadata = Json.parse(gateway.http(METADATA + path).send("GET").body());

    assertThat(refusal.status()).isEqualTo(401);
    assertThat(refusal.header("WWW-Authenticate"))
        .isEqualTo(
            "Bearer resource_metadata=\"%s\", scope=\"mcp\"",
            gateway.url().resolve(METADATA + path));
    assertThat(metadata.path("resource").asText())
        .isEqualTo(gateway.url().resolve(path).toString());
    assertThat(metadata.path("authorization_servers")).containsExactly(Json.tree(issuer.origin()));
    assertThat(metadata.path("scopes_supported")).containsExactly(Json.tree("mcp"));
  }

  @Test
  void aTokenMustBeOfThisIssuerForThisGatewayAndInItsTime() {
    assertThat(
            list(issuer.bearer(gateway, "dev-a", "aud", List.of("other", gateway.url().toString())))
                .status())
        .isEqualTo(200);

    assertInvalid(issuer.bearer(gateway, "dev-a", "iss", issuer.origin() + "/other"));
    assertInvalid(issuer.bearer(gateway, "dev-a", "aud", "other"));
    assertInvalid(issuer.bearer(gateway, "dev-a", "aud", gateway.url() + "-other"));
    assertInvalid(issuer.bearer(gateway, "dev-a", "exp", Issuer.inSeconds(-10)));
    assertInvalid(issuer.bearer(gateway, "dev-a", "nbf", Issuer.inSeconds(600)));
    for (String claim : List.of("iss", "aud", "exp")) {
      assertInvalid(Issuer.signed(issuer.claims(gateway, "dev-a").without(claim), issuer.key));
    }
  }

  @Test
  void onlyTheIssuersOwnSignatureCounts() throws JOSEException {
    ObjectNode claims = issuer.claims(gateway, "dev-a");
    String good = Issuer.signed(claims, issuer.key);
    String keyId = issuer.key.getKeyID();
    String otherClaims =
        new Payload(issuer.claims(gateway, "dev-b").toString()).toBase64URL().toString();
    assertThat(list(good).status()).isEqualTo(200);

    assertInvalid(good.replaceFirst("\\.[^.]+\\.", "." + otherClaims + "."));
    assertInvalid(Issuer.signed(claims, Issuer.newKey(keyId)));
    assertInvalid("Bearer " + new PlainObject(new Payload(claims.toString())).serialize());
    assertInvalid(
        Issuer.signed(
            claims,
            JWSAlgorithm.HS256,
            keyId,
            new MACSigner(issuer.key.toPublicKey().getEncoded())));
    assertInvalid("Bearer eyJnonsense");
    assertInvalid("Bearer opaque");
  }

  @Test
  void aNewKeyIsFetchedAndTheOldOneEnds() {
    assertThat(list(issuer.bearer(gateway, "dev-a")).status()).isEqualTo(200);
    String ofOldKey = issuer.bearer(gateway, "dev-a");

    issuer.key = Issuer.newKey("rotated");

    Wait.until(
        "a token of the new key", () -> list(issuer.bearer(gateway, "dev-a")).status() == 200);
    assertInvalid(ofOldKey);
  }

  @Test
  void rulesGiveWorkspacesAndToolsAndAddUp() {
    Client reader = client(MODERN, "r", "groups", List.of("readers"));

    assertThat(reader.toolNames()).containsExactly("main__whoami");
    assertThat(reader.callTool("main__echo").json().has("error")).isTrue();
    assertThat(client(MODERN, "w", "groups", List.of("readers", "writers")).toolNames())
        .containsExactly("main__echo", "main__whoami");
    assertThat(
            client(
                    MODERN,
                    "s",
                    "realm",
                    object("roles", List.of("scientist")),
                    "scope",
                    "openid mcp")
                .toolNames())
        .containsExactly("lab__whoami");
  }

  @Test
  void whomNoRuleNamesIsRefused() {
    Exchange unmapped = list(issuer.bearer(gateway, "guest", "groups", List.of("visitors")));

    assertThat(unmapped.status()).isEqualTo(403);
    assertThat(unmapped.reply().errorMessage()).contains("No rule", "'guest'");
    assertThat(
            list(issuer.bearer(gateway, "s", "realm", object("roles", List.of("scientist"))))
                .status())
        .isEqualTo(403);
    assertThat(list(issuer.bearer(gateway, "dev-a")).status()).isEqualTo(200);
    assertThat(list(gateway, "/w/lab/mcp", issuer.bearer(gateway, "dev-a")).status())
        .isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(strings = {"operator", "local", "public", "key-1a2b3c4d", ""})
  void noTokenNamesOneOfPatchbaysOwnUsers(String user) {
    assertThat(list(issuer.bearer(gateway, user, "groups", List.of("readers"))).status())
        .isEqualTo(403);
  }

  @Test
  void aSessionOutlivesItsTokenAndServesNoOtherUser() {
    Client client = client(LEGACY, "dev-a").connect();

    client.header("Authorization", issuer.bearer(gateway, "dev-a", "jti", "next"));
    assertThat(client.callTool("main__whoami").toolText()).isEqualTo("main");

    client.header("Authorization", issuer.bearer(gateway, "dev-b"));
    assertThat(client.start(Request.toolCall("main__whoami")).exchange().status()).isEqualTo(404);
  }

  @Test
  void aSessionKeepsNoRightThatTheNextTokenLacks() {
    Client client = client(LEGACY, "w", "groups", List.of("readers", "writers")).connect();
    assertThat(client.callTool("main__echo", "text", "ok").toolText()).isEqualTo("ok");

    client.header("Authorization", issuer.bearer(gateway, "w", "groups", List.of("readers")));

    assertThat(client.callTool("main__echo").json().has("error")).isTrue();
  }

  @Test
  void aStreamEndsWithItsTokenAndItsSessionGoesOn() {
    Client client = client(LEGACY, "dev-a").connect();
    Exchange stream =
        client
            .header("Authorization", issuer.bearer(gateway, "dev-a", "exp", Issuer.inSeconds(2)))
            .http("GET");
    Call listening =
        client(MODERN, "dev-a", "exp", Issuer.inSeconds(2))
            .start(
                Request.of(
                    "subscriptions/listen", "notifications", object("toolsListChanged", true)));

    assertThat(stream.body()).contains("expired");
    assertThat(listening.exchange().body()).contains("acknowledged", "expired");
    client.header("Authorization", issuer.bearer(gateway, "dev-a"));
    assertThat(client.callTool("main__whoami").toolText()).isEqualTo("main");
  }

  @Test
  void aConfiguredAudienceAndClaimsServeAProviderWithoutResourceIndicators() {
    Issuer other = sandbox.own(new Issuer());
    ObjectNode settings =
        other
            .settings(object("user", "*@example.com"))
            .put("audience", "api://patchbay")
            .put("userClaim", "email");
    Launch behindIngress =
        sandbox.patchbay(
            new Config()
                .set("identityProvider", settings)
                .set("publicUrl", "https://mcp.example.com"));
    Patchbay at = behindIngress.serve();
    ObjectNode claims = other.claims(at, "1", "aud", "api://patchbay", "email", "a@example.com");

    other.down = true;
    assertThat(Stream.generate(() -> list(at, "/mcp", Issuer.signed(claims, other.key))).limit(5))
        .allMatch(reply -> reply.status() == 503);
    other.down = false;
    Wait.until(
        "the keys", () -> list(at, "/mcp", Issuer.signed(claims, other.key)).status() == 200);

    assertThat(
            list(
                    at,
                    "/mcp",
                    Issuer.signed(claims.deepCopy().put("email_verified", false), other.key))
                .status())
        .isEqualTo(403);
    assertThat(
            list(
                    at,
                    "/mcp",
                    Issuer.signed(
                        claims.deepCopy().put("aud", "https://mcp.example.com/mcp"), other.key))
                .status())
        .isEqualTo(401);
    assertThat(list(at, "/mcp", null).header("WWW-Authenticate"))
        .contains("https://mcp.example.com" + METADATA + "/mcp");
    assertThat(
            Json.parse(at.http("/.well-known/oauth-client").send("GET").body())
                .path("client_id")
                .asText())
        .isEqualTo("https://mcp.example.com/.well-known/oauth-client");

    String known = Issuer.signed(claims, other.key);
    assertThat(list(at, "/mcp", known).status()).isEqualTo(200);
    settings.set("rules", Json.tree(List.of(object("user", "b@example.com"))));
    Sandbox.write(
        behindIngress.configFile(), new Config().set("identityProvider", settings).toString());
    at.process().awaitStderr("Reloaded the config");
    assertThat(list(at, "/mcp", known).status()).isEqualTo(403);
  }
}
