package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.Prompt;
import dev.patchbay.config.SignIn;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The authorization-code grant with PKCE, from the client's registration to its first token. */
record BrowserSignIn(ProviderHttp http, Protection protection, SignIn signIn, Person person) {
  private static final String OFFLINE_ACCESS = "offline_access";

  Grant run(Grant earlier, List<String> scopes) throws IOException {
    Registration registration = new Registration(http, protection, signIn);
    Optional<Client> given = registration.given(earlier.client());
    if (given.isPresent()) {
      return runAs(given.get(), scopes);
    }
    // Only its token shows that the provider still knows an earlier client.
    Optional<Client> known =
        Optional.ofNullable(earlier.client())
            .filter(
                client ->
                    earlier.token().isPresent()
                        && registration.isAtThisProvider(client)
                        && client.resource().equals(protection.resource()));
    URI wanted = known.map(Client::redirectUri).orElse(signIn.redirectUri());
    try (Callback callback = Callback.open(wanted, known.isEmpty() || registration.isOffered())) {
      Optional<Client> client =
          known.isPresent() && callback.uri.equals(wanted)
              ? known
              : registration.register(callback.uri);
      if (client.isPresent()) {
        return authorize(client.get(), scopes, callback);
      }
    }
    Person.Substitute substitute =
        person
            .askForSubstitute(signIn.redirectUri())
            .orElseThrow(
                () ->
                    new OAuthException(
                        "The provider registers no clients, and neither a client id nor a token was given."));
    if (substitute instanceof Person.Substitute.OwnClient own) {
      return runAs(
          Client.of(protection, own.id(), own.secret(), null, signIn.redirectUri()), scopes);
    }
    return Grant.ofPasted("Authorization", ((Person.Substitute.Pasted) substitute).token());
  }

  private Grant runAs(Client client, List<String> scopes) throws IOException {
    try (Callback callback = Callback.open(client.redirectUri(), false)) {
      return authorize(client, scopes, callback);
    }
  }

  private Grant authorize(Client client, List<String> scopes, Callback callback)
      throws IOException {
    CodeVerifier verifier = new CodeVerifier();
    boolean offline = !scopes.isEmpty() && protection.provider().offersScope(OFFLINE_ACCESS);
    List<String> asked = offline ? Scopes.union(scopes, List.of(OFFLINE_ACCESS)) : scopes;
    person.visit(
        new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(client.id()))
            .endpointURI(page())
            .redirectionURI(callback.uri)
            .state(callback.state)
            .scope(asked.isEmpty() ? null : Scope.parse(asked))
            // OpenID providers give no refresh token without it.
            .prompt(asked.contains(OFFLINE_ACCESS) ? new Prompt(Prompt.Type.CONSENT) : null)
            .codeChallenge(verifier, CodeChallengeMethod.S256)
            .resource(URI.create(client.resource()))
            .build()
            .toURI(),
        callback::offer);
    AuthorizationCode code = codeIn(callback.uri, callback.await());
    return Grant.of(
        client, new TokenEndpoint(http, client).redeem(code, callback.uri, verifier), scopes);
  }

  private URI page() throws IOException {
    List<CodeChallengeMethod> methods = protection.provider().metadata().getCodeChallengeMethods();
    URI page = protection.provider().metadata().getAuthorizationEndpointURI();
    if (page == null || methods == null || !methods.contains(CodeChallengeMethod.S256)) {
      throw new OAuthException(
          "The provider's metadata shows no sign-in page with PKCE (S256), which MCP requires. If it has one, give \"authorizationUrl\" and \"tokenUrl\" in the server's \"oauth\".");
    }
    http.check(page);
    return page;
  }

  /** The issuer is checked first, since even an error from another one must not be shown. */
  private AuthorizationCode codeIn(URI redirectUri, Map<String, List<String>> parameters)
      throws OAuthException {
    List<String> issuer = parameters.get("iss");
    boolean issuerIsKnown = signIn.endpoints() == null || signIn.issuer() != null;
    if (issuer == null
        ? protection.provider().metadata().supportsAuthorizationResponseIssuerParam()
        : issuerIsKnown && !issuer.equals(List.of(protection.provider().issuer()))) {
      throw new OAuthException(
          "The redirect does not name "
              + OAuthException.quote(protection.provider().issuer())
              + " as its issuer, so it is not used.");
    }
    try {
      AuthorizationResponse response = AuthorizationResponse.parse(redirectUri, parameters);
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
}
