package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.Prompt;
import dev.patchbay.protocol.Fields;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * An authorization-code request with PKCE, with all that its redirect is checked against. Any
 * process can finish it.
 *
 * @param issuerRule how the redirect's {@code iss} is held against the client's issuer
 */
record CodeRequest(
    Client client, CodeVerifier verifier, List<String> scopes, IssuerRule issuerRule) {
  private static final String OFFLINE_ACCESS = "offline_access";

  /** What the redirect must say of its issuer. */
  enum IssuerRule {
    REQUIRED,
    IF_GIVEN,
    /** The entry names only the provider's URLs. */
    UNKNOWN;

    static IssuerRule of(Provider provider, boolean issuerIsKnown) {
      return provider.metadata().supportsAuthorizationResponseIssuerParam()
          ? REQUIRED
          : issuerIsKnown ? IF_GIVEN : UNKNOWN;
    }
  }

  /** The page on which the person signs in. A lasting sign-in asks for a refresh token too. */
  URI page(ProviderHttp http, Provider provider, State state, boolean lasting)
      throws OAuthException {
    URI endpoint = provider.metadata().getAuthorizationEndpointURI();
    if (endpoint == null) {
      throw new OAuthException("The provider's metadata shows no sign-in page.");
    }
    http.check(endpoint);
    boolean offline = lasting && !scopes.isEmpty() && provider.offersScope(OFFLINE_ACCESS);
    List<String> asked = offline ? Scopes.union(scopes, List.of(OFFLINE_ACCESS)) : scopes;
    return new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(client.id()))
        .endpointURI(endpoint)
        .redirectionURI(client.redirectUri())
        .state(state)
        .scope(asked.isEmpty() ? null : Scope.parse(asked))
        // OpenID providers give no refresh token without it.
        .prompt(asked.contains(OFFLINE_ACCESS) ? new Prompt(Prompt.Type.CONSENT) : null)
        .codeChallenge(verifier, CodeChallengeMethod.S256)
        .resource(URI.create(client.resource()))
        .build()
        .toURI();
  }

  /** The parameters are those of a redirect whose state has been checked. */
  Grant redeem(ProviderHttp http, Map<String, List<String>> parameters) throws IOException {
    return Grant.of(
        client,
        new TokenEndpoint(http, client).redeem(codeIn(parameters), client.redirectUri(), verifier),
        scopes);
  }

  /** The issuer is checked first, since even an error from another one must not be shown. */
  private AuthorizationCode codeIn(Map<String, List<String>> parameters) throws OAuthException {
    List<String> issuer = parameters.get("iss");
    if (issuer == null
        ? issuerRule == IssuerRule.REQUIRED
        : issuerRule != IssuerRule.UNKNOWN && !issuer.equals(List.of(client.issuer()))) {
      throw new OAuthException(
          "The redirect does not name "
              + OAuthException.quote(client.issuer())
              + " as its issuer, so it is not used.");
    }
    try {
      AuthorizationResponse response =
          AuthorizationResponse.parse(client.redirectUri(), parameters);
      if (!response.indicatesSuccess()) {
        ErrorObject error = response.toErrorResponse().getErrorObject();
        throw new OAuthException(
            "The provider refused the sign-in: "
                + OAuthException.quote(
                    OAuthException.describe(error.getCode(), error.getDescription()))
                + ".");
      }
      return Optional.ofNullable(response.toSuccessResponse().getAuthorizationCode())
          .orElseThrow(() -> new OAuthException("The provider's redirect has no code."));
    } catch (ParseException e) {
      throw new OAuthException("The provider's redirect is malformed.");
    }
  }

  static CodeRequest read(Fields json) {
    return new CodeRequest(
        Client.read(json.fields("client")),
        new CodeVerifier(Objects.toString(json.text("verifier"))),
        Scopes.parse(json.text("scopes")),
        IssuerRule.valueOf(Objects.toString(json.text("issuerRule"))));
  }

  Fields toJson() {
    return Fields.of("client", client.toJson())
        .with("verifier", verifier.getValue())
        .with("scopes", String.join(" ", scopes))
        .with("issuerRule", issuerRule.name());
  }
}
