package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.patchbay.config.IdentityProvider;
import dev.patchbay.config.Settings;
import dev.patchbay.net.Web;
import dev.patchbay.protocol.Fields;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Signs a user of the identity provider in to the console. It gets an access token as a client
 * would, and checks it as the endpoint would, so the same rules apply to the same claims.
 */
public record UserSignIn(Web web, Settings settings, String baseUrl) {
  public static final String CALLBACK_PATH = "/sign-in/callback";

  public static boolean isOffered(Settings settings) {
    IdentityProvider provider = settings.hosting().identityProvider();
    return provider != null && provider.clientId() != null;
  }

  /** The state and the PKCE verifier are for the browser to keep until it is back. */
  public URI page(String state, String verifier) throws IOException {
    Provider provider = discover();
    return request(provider, verifier).page(http(), provider, new State(state), false);
  }

  /** Gives the claims of a user whom the rules let in. The redirect's state has been checked. */
  public Fields finish(String verifier, Map<String, List<String>> parameters) throws IOException {
    Grant grant = request(discover(), verifier).redeem(http(), parameters);
    String token =
        grant.token().headers().getOrDefault("Authorization", "").replaceFirst("^Bearer ", "");
    Rules rules = new Rules(configured(), new JwtVerifier(configured(), http()).verify(token));
    rules.requireAudience(baseUrl);
    rules.identityIn(null, "");
    return rules.claims();
  }

  private IdentityProvider configured() throws OAuthException {
    if (!isOffered(settings)) {
      throw new OAuthException("No \"identityProvider\" with a \"clientId\" is configured.");
    }
    return Objects.requireNonNull(settings.hosting().identityProvider());
  }

  private ProviderHttp http() throws OAuthException {
    return ProviderHttp.forUsers(web, settings.egress(), configured());
  }

  private Provider discover() throws IOException {
    return Provider.find(http(), configured().issuer())
        .orElseThrow(
            () ->
                new OAuthException(
                    "The identity provider publishes no metadata. Check its \"issuer\"."));
  }

  private CodeRequest request(Provider provider, String verifier) throws OAuthException {
    IdentityProvider own = configured();
    if ("".equals(own.clientSecret())) {
      throw new OAuthException(
          "The identity provider's \"clientSecret\" is empty. Set its variable where Patchbay starts.");
    }
    Client client =
        Client.of(
            new Protection(provider, baseUrl + "/mcp", own.scopes()),
            Objects.requireNonNull(own.clientId()),
            own.clientSecret(),
            null,
            URI.create(baseUrl + CALLBACK_PATH));
    return new CodeRequest(
        client,
        new CodeVerifier(verifier),
        own.scopes(),
        CodeRequest.IssuerRule.of(provider, true));
  }
}
