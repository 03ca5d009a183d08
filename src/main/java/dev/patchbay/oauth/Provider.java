package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.SignIn;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An authorization server, as its metadata describes it. */
record Provider(AuthorizationServerMetadata metadata) {
  private static final String OAUTH = "/.well-known/oauth-authorization-server";
  private static final String OPENID = "/.well-known/openid-configuration";
  private static final String METADATA_DOCUMENTS = "client_id_metadata_document_supported";
  private static final List<String> USED_MEMBERS =
      List.of(
          "issuer",
          "authorization_endpoint",
          "token_endpoint",
          "registration_endpoint",
          "jwks_uri",
          "scopes_supported",
          "code_challenge_methods_supported",
          "token_endpoint_auth_methods_supported",
          "authorization_response_iss_parameter_supported",
          METADATA_DOCUMENTS);

  /** Empty if the issuer publishes no metadata. */
  static Optional<Provider> find(ProviderHttp http, String issuer) throws IOException {
    URI url = urlOf(issuer);
    String path = url.getRawPath().replaceFirst("/$", "");
    for (String place : new LinkedHashSet<>(List.of(OAUTH + path, OPENID + path, path + OPENID))) {
      Optional<Fields> document =
          http.document(url.resolve("/").resolve(place)).filter(found -> found.has("issuer"));
      if (document.isPresent()) {
        return Optional.of(parse(document.get(), issuer));
      }
    }
    return Optional.empty();
  }

  static URI urlOf(String discovered) throws OAuthException {
    try {
      return Target.Remote.parseUrl(discovered);
    } catch (ConfigException e) {
      throw new OAuthException(
          "The OAuth metadata has '" + OAuthException.quote(discovered) + "' in place of a URL.");
    }
  }

  /** URL libraries give a bare origin a slash, and many servers name their issuer through one. */
  private static Provider parse(Fields document, String issuer) throws OAuthException {
    String named = Objects.toString(document.text("issuer"));
    if (!isSameIssuer(named, issuer)) {
      throw new OAuthException(
          "The metadata of "
              + OAuthException.quote(issuer)
              + " names another issuer, "
              + OAuthException.quote(named)
              + ", so it is not used.");
    }
    try {
      return new Provider(AuthorizationServerMetadata.parse(usedPartOf(document).toString()));
    } catch (ParseException | IllegalArgumentException e) {
      throw new OAuthException(
          "The metadata of "
              + OAuthException.quote(issuer)
              + " is not valid: "
              + OAuthException.quote(e.getMessage()));
    }
  }

  /** Nimbus would refuse the whole document for a flaw in a member that is of no interest. */
  private static Fields usedPartOf(Fields document) {
    Map<String, Json> used = new HashMap<>();
    for (String name : USED_MEMBERS) {
      Json value = document.get(name);
      if (value != null && !value.equals(Literal.NULL) && !"".equals(value.text())) {
        used.put(name, value);
      }
    }
    return Fields.of(used);
  }

  static boolean isSameIssuer(String one, String other) {
    String slashAfterOrigin = "^(\\w+://[^/]+)/$";
    return one.replaceFirst(slashAfterOrigin, "$1")
        .equals(other.replaceFirst(slashAfterOrigin, "$1"));
  }

  /** One that publishes nothing, and is taken to support PKCE. */
  static Provider at(String issuer, SignIn.Endpoints endpoints, @Nullable URI registration) {
    AuthorizationServerMetadata metadata = new AuthorizationServerMetadata(new Issuer(issuer));
    metadata.setAuthorizationEndpointURI(endpoints.authorization());
    metadata.setTokenEndpointURI(endpoints.token());
    metadata.setRegistrationEndpointURI(registration);
    metadata.setCodeChallengeMethods(List.of(CodeChallengeMethod.S256));
    return new Provider(metadata);
  }

  String issuer() {
    return metadata.getIssuer().getValue();
  }

  boolean takesMetadataDocuments() {
    return Boolean.TRUE.equals(metadata.toJSONObject().get(METADATA_DOCUMENTS));
  }

  boolean offersScope(String scope) {
    return metadata.getScopes() != null && metadata.getScopes().contains(scope);
  }

  /** Those that it lists, or the standard's default. */
  List<String> clientMethods() {
    return metadata.getTokenEndpointAuthMethods() == null
        ? List.of(Client.BASIC)
        : metadata.getTokenEndpointAuthMethods().stream().map(Object::toString).toList();
  }
}
