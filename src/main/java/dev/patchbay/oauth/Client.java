package dev.patchbay.oauth;

import dev.patchbay.config.SignIn;
import dev.patchbay.protocol.Fields;
import java.net.URI;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Patchbay as a client of one provider, for one resource.
 *
 * @param secret empty for a public client
 * @param method how it authenticates at the token endpoint
 * @param redirectUri the one that it was registered with
 */
record Client(
    String issuer,
    String resource,
    URI tokenEndpoint,
    String id,
    String secret,
    String method,
    URI redirectUri) {
  static final String BASIC = "client_secret_basic";
  static final String POST = "client_secret_post";
  static final String PUBLIC = "none";

  static Client of(
      Protection protection,
      String id,
      @Nullable String secret,
      @Nullable String registeredMethod,
      URI redirectUri)
      throws OAuthException {
    Provider provider = protection.provider();
    URI tokenEndpoint = provider.metadata().getTokenEndpointURI();
    if (tokenEndpoint == null) {
      throw new OAuthException("The provider's metadata has no token endpoint.");
    }
    String method =
        secret == null
            ? PUBLIC
            : registeredMethod != null
                ? registeredMethod
                : Stream.of(BASIC, POST, PUBLIC)
                    .filter(provider.clientMethods()::contains)
                    .findFirst()
                    .orElse(BASIC);
    return new Client(
        provider.issuer(),
        protection.resource(),
        Provider.urlOf(tokenEndpoint.toString()),
        id,
        Objects.toString(secret, ""),
        method,
        redirectUri);
  }

  /** The entry's secret may have been rotated since the sign-in. */
  Client withSecretOf(SignIn entry) {
    return id.equals(entry.clientId()) && entry.clientSecret() != null
        ? new Client(issuer, resource, tokenEndpoint, id, entry.clientSecret(), method, redirectUri)
        : this;
  }

  static Client read(Fields json) {
    Function<String, String> text = key -> Objects.toString(json.text(key), "");
    return new Client(
        text.apply("issuer"),
        text.apply("resource"),
        URI.create(text.apply("tokenEndpoint")),
        text.apply("id"),
        text.apply("secret"),
        text.apply("method"),
        URI.create(text.apply("redirectUri")));
  }

  Fields toJson() {
    return Fields.of("issuer", issuer)
        .with("resource", resource)
        .with("tokenEndpoint", tokenEndpoint.toString())
        .with("id", id)
        .with("secret", secret)
        .with("method", method)
        .with("redirectUri", redirectUri.toString());
  }

  @Override
  public String toString() {
    return id;
  }
}
