package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.client.ClientRegistrationRequest;
import dev.patchbay.config.SignIn;
import dev.patchbay.net.WebReply;
import dev.patchbay.protocol.Fields;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds Patchbay a client id at a provider, in the order that the specification prefers. */
record Registration(ProviderHttp http, Protection protection, SignIn signIn) {
  /** The client that the operator has set up, if there is one that this provider takes. */
  Optional<Client> given(@Nullable Client earlier, URI redirectUri) throws OAuthException {
    if (signIn.clientId() != null) {
      if (earlier != null
          && earlier.id().equals(signIn.clientId())
          && !isAtThisProvider(earlier)
          && signIn.issuer() == null
          && signIn.endpoints() == null) {
        throw new OAuthException(
            "The \"clientId\" is one of "
                + OAuthException.quote(earlier.issuer())
                + ", but the server now names "
                + OAuthException.quote(protection.provider().issuer())
                + ". If that is right, set \"issuer\" in its \"oauth\".");
      }
      return Optional.of(
          Client.of(protection, signIn.clientId(), signIn.clientSecret(), null, redirectUri));
    }
    return signIn.clientMetadataUrl() != null && protection.provider().takesMetadataDocuments()
        ? Optional.of(
            Client.of(protection, signIn.clientMetadataUrl().toString(), null, null, redirectUri))
        : Optional.empty();
  }

  /** Only its token shows that the provider still knows an earlier client. */
  Optional<Client> known(Grant earlier) {
    return Optional.ofNullable(earlier.client())
        .filter(
            client ->
                earlier.token().isPresent()
                    && isAtThisProvider(client)
                    && client.resource().equals(protection.resource()));
  }

  private boolean isAtThisProvider(Client client) {
    return client.issuer().equals(protection.provider().issuer());
  }

  boolean isOffered() {
    return protection.provider().metadata().getRegistrationEndpointURI() != null;
  }

  /** Empty if the provider registers no clients. */
  Optional<Client> register(URI redirectUri) throws IOException {
    URI endpoint = protection.provider().metadata().getRegistrationEndpointURI();
    if (endpoint == null) {
      return Optional.empty();
    }
    List<String> offered =
        protection.provider().metadata().getTokenEndpointAuthMethods() == null
            ? List.of()
            : protection.provider().clientMethods();
    String method =
        Stream.of(Client.PUBLIC, Client.BASIC, Client.POST)
            .filter(offered::contains)
            .findFirst()
            .orElse(Client.PUBLIC);
    WebReply reply =
        http.send(
            new ClientRegistrationRequest(
                    Provider.urlOf(endpoint.toString()), describe(redirectUri, method), null)
                .toHTTPRequest());
    if (List.of(401, 403, 404, 405).contains(reply.status())) {
      return Optional.empty();
    }
    Fields answer = ProviderHttp.objectIn(reply).orElse(Fields.EMPTY);
    String id = Objects.toString(answer.text("client_id"), "");
    if (!reply.isOk() || id.isBlank()) {
      throw new OAuthException(
          "The provider did not register Patchbay: "
              + OAuthException.quote(OAuthException.reason(reply.status(), answer))
              + ". Register a client there, and give its \"clientId\" in the server's \"oauth\".");
    }
    String secret = Objects.toString(answer.text("client_secret"), "");
    return Optional.of(
        Client.of(
            protection,
            id,
            secret.isEmpty() ? null : secret,
            answer.text("token_endpoint_auth_method"),
            redirectUri));
  }

  static ClientMetadata describe(URI redirectUri, String method) {
    ClientMetadata metadata = new ClientMetadata();
    metadata.setName("Patchbay");
    metadata.setRedirectionURI(redirectUri);
    metadata.setGrantTypes(
        new LinkedHashSet<>(List.of(GrantType.AUTHORIZATION_CODE, GrantType.REFRESH_TOKEN)));
    metadata.setResponseTypes(Set.of(ResponseType.CODE));
    metadata.setTokenEndpointAuthMethod(new ClientAuthenticationMethod(method));
    metadata.setCustomField(
        "application_type", redirectUri.getScheme().equals("https") ? "web" : "native");
    return metadata;
  }
}
