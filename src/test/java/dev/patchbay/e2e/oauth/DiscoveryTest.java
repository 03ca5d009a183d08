package dev.patchbay.e2e.oauth;

import static dev.patchbay.e2e.oauth.Provider.CANARY;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A server's word leads only where the operator allows. It is named as localhost, so 127.0.0.1 is
 * another host.
 */
@Tag("node")
class DiscoveryTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private Provider provider;
  private Guard guard;

  @BeforeEach
  void startSites() {
    provider = sandbox.own(new Provider());
    guard = sandbox.own(new Guard(provider, account -> null));
  }

  private static String elsewhere(String url) {
    return url.replace("localhost", "127.0.0.1");
  }

  private Config config(Object... settings) {
    return new Config().server("issues", guard.entry(settings));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "resource_metadata",
        "issuer",
        "registration_endpoint",
        "authorization_endpoint",
        "token_endpoint"
      })
  void aDiscoveredUrlOnAnotherPrivateHostIsRefused(String place) {
    switch (place) {
      case "resource_metadata" -> guard.metadataUrl = elsewhere(guard.metadataUrl);
      case "issuer" ->
          guard.metadata.putArray("authorization_servers").add(elsewhere(provider.issuer));
      default -> provider.metadata.put(place, elsewhere(provider.metadata.get(place).asText()));
    }

    Child.Exit exit =
        sandbox.patchbay(config()).env("BROWSER", Logins.BROWSER).run("login", "issues");

    assertThat(exit.code()).isOne();
    assertThat(exit.stderr()).contains("127.0.0.1 is refused", "\"allowHosts\": [\"127.0.0.1\"]");
    assertThat(Stream.concat(provider.seen.stream(), guard.seen.stream()))
        .noneMatch(request -> request.contains("Host=[127.0.0.1"));
  }

  @Test
  void allowHostsLetsItThrough() {
    provider.metadata.put("token_endpoint", elsewhere(provider.issuer) + "/token");

    Logins.logIn(sandbox.patchbay(config().set("allowHosts", List.of("127.0.0.1"))), "issues");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      authorization_endpoint           | "file:///sign-in" | sign-in page cannot be used
      code_challenge_methods_supported | ["plain"]         | PKCE
      """)
  void anUnsafeSignInPageIsNotOpened(String member, String value, String reason) {
    provider.metadata.set(member, Json.parse(value));

    Child.Exit exit = Logins.start(sandbox.patchbay(config()), "issues").finish();

    assertThat(exit.code()).isOne();
    assertThat(exit.stderr()).contains(reason).doesNotContain("Sign in at");
  }

  @Test
  void aClientSecretGoesOnlyToTheIssuerOfItsEntry() {
    JsonNode oauth =
        object(
            "grant",
            "client_credentials",
            "clientId",
            "a",
            "clientSecret",
            CANARY,
            "issuer",
            guard.origin());

    Child.Exit exit = sandbox.patchbay(config("oauth", oauth)).run("doctor");

    assertThat(exit.stdout()).contains("not the \"issuer\" of its entry");
    assertThat(provider.seen).isEmpty();
  }
}
