package dev.patchbay.e2e.oauth;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Both directions at once, with a real provider and the official client and server. */
@Tag("node")
class OfficialSignInTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Child node(String script, String... arguments) {
    Stream<String> start =
        Stream.of(
            Checkout.program("node"), Checkout.NODE_PROJECT.resolve("oauth/" + script).toString());
    return sandbox.start(new ProcessBuilder(Stream.concat(start, Stream.of(arguments)).toList()));
  }

  @Test
  void theTypeScriptClientSignsInAtAnOpenIdProviderAndCallsAServerThatNeedsOAuth() {
    JsonNode sites = Json.parse(node("openid-provider.js").awaitStdout("\\{.*").group());
    JsonNode settings =
        object(
            "issuer",
            sites.get("issuer"),
            "scopes",
            List.of("mcp"),
            "rules",
            List.of(object("group", "engineering")));
    Launch launch =
        sandbox
            .patchbay(
                new Config()
                    .server("notes", object("url", sites.get("server"), "credentials", "user"))
                    .set("identityProvider", settings))
            .env("BROWSER", Logins.BROWSER);
    Logins.assertSignedIn(launch.spawn("login", "notes", "--user", "engineer"));
    String url = launch.serve().url().toString();

    for (Era era : Era.values()) {
      Child.Exit client = node("client.js", url, era.version(), "notes__token").finish();

      assertThat(client.code()).isZero();
      JsonNode token = Json.parse(client.stdout());
      assertThat(token.path("sub").asText()).isEqualTo("engineer");
      assertThat(token.path("aud"))
          .as("the audience of the token that the server got")
          .isEqualTo(sites.get("server"));
    }
  }
}
