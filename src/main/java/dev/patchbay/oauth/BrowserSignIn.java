package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.patchbay.config.SignIn;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** A person's sign-in to a server, from the client's registration to the provider's page. */
record BrowserSignIn(ProviderHttp http, Protection protection, SignIn signIn) {

  /** Takes the redirect on loopback, and waits for it. */
  Grant run(Person person, Grant earlier, List<String> scopes) throws IOException {
    Registration registration = new Registration(http, protection, signIn);
    Optional<Client> given = registration.given(earlier.client(), signIn.redirectUri());
    if (given.isPresent()) {
      return runAs(given.get(), scopes, person);
    }
    Optional<Client> known =
        registration.known(earlier).filter(client -> Callback.canTake(client.redirectUri()));
    URI wanted = known.map(Client::redirectUri).orElse(signIn.redirectUri());
    try (Callback callback = Callback.open(wanted, known.isEmpty() || registration.isOffered())) {
      Optional<Client> client =
          known.isPresent() && callback.uri.equals(wanted)
              ? known
              : registration.register(callback.uri);
      if (client.isPresent()) {
        return authorize(client.get(), scopes, callback, person);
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
          Client.of(protection, own.id(), own.secret(), null, signIn.redirectUri()),
          scopes,
          person);
    }
    return Grant.ofPasted("Authorization", ((Person.Substitute.Pasted) substitute).token());
  }

  private Grant runAs(Client client, List<String> scopes, Person person) throws IOException {
    try (Callback callback = Callback.open(client.redirectUri(), false)) {
      return authorize(client, scopes, callback, person);
    }
  }

  private Grant authorize(Client client, List<String> scopes, Callback callback, Person person)
      throws IOException {
    CodeRequest request = request(client, scopes);
    person.visit(request.page(http, protection.provider(), callback.state, true), callback::offer);
    return request.redeem(http, callback.await());
  }

  /** For a redirect that the console takes. */
  CodeRequest requestFor(URI redirectUri, Grant earlier, List<String> scopes) throws IOException {
    Registration registration = new Registration(http, protection, signIn);
    Optional<Client> client =
        registration
            .given(earlier.client(), redirectUri)
            .or(
                () ->
                    registration
                        .known(earlier)
                        .filter(known -> known.redirectUri().equals(redirectUri)));
    return request(
        (client.isPresent() ? client : registration.register(redirectUri))
            .orElseThrow(
                () ->
                    new OAuthException(
                        "The provider registers no clients. Give a token, or have an admin register a client there with the redirect URI "
                            + redirectUri
                            + ", and put its id in the server's settings.")),
        scopes);
  }

  private CodeRequest request(Client client, List<String> scopes) throws OAuthException {
    Provider provider = protection.provider();
    List<CodeChallengeMethod> methods = provider.metadata().getCodeChallengeMethods();
    if (provider.metadata().getAuthorizationEndpointURI() == null
        || methods == null
        || !methods.contains(CodeChallengeMethod.S256)) {
      throw new OAuthException(
          "The provider's metadata shows no sign-in page with PKCE (S256), which MCP requires. If it has one, give \"authorizationUrl\" and \"tokenUrl\" in the server's \"oauth\".");
    }
    boolean issuerIsKnown = signIn.endpoints() == null || signIn.issuer() != null;
    return new CodeRequest(
        client, new CodeVerifier(), scopes, CodeRequest.IssuerRule.of(provider, issuerIsKnown));
  }
}
