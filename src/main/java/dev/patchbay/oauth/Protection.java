package dev.patchbay.oauth;

import dev.patchbay.config.SignIn;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.upstream.Challenge;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * How a server is protected, as discovery finds it.
 *
 * @param resource what its tokens are to be made out to
 * @param scopes those that it asks for
 */
record Protection(Provider provider, String resource, List<String> scopes) {
  private static final String WELL_KNOWN = "/.well-known/oauth-protected-resource";

  /** Empty if nothing says that the server uses OAuth. */
  static Optional<Protection> discover(ProviderHttp http, Target.Remote server, Challenge challenge)
      throws IOException {
    URI url = canonical(server.url());
    SignIn signIn = server.signIn();
    Fields metadata =
        signIn.endpoints() != null ? Fields.EMPTY : resourceMetadata(http, url, challenge);
    String resource = Objects.requireNonNullElse(metadata.text("resource"), url.toString());
    if (!covers(canonical(Provider.urlOf(resource)), url)) {
      throw new OAuthException(
          "The server's metadata is that of another resource, "
              + OAuthException.quote(resource)
              + ", so it is not used. Check the server's URL.");
    }
    List<String> scopes =
        challenge
            .parameter("scope")
            .map(Scopes::parse)
            .orElseGet(() -> texts(metadata, "scopes_supported"));
    return provider(http, url, signIn, texts(metadata, "authorization_servers"), challenge)
        .map(provider -> new Protection(provider, resource, scopes));
  }

  /**
   * Without the parts that may hold a secret. A WebSocket's URL stands for that of its handshake.
   */
  static URI canonical(URI url) {
    String scheme = url.getScheme().toLowerCase(Locale.ROOT).replace("ws", "http");
    boolean usualPort = url.getPort() < 0 || url.getPort() == (scheme.equals("https") ? 443 : 80);
    return URI.create(
        scheme
            + "://"
            + url.getHost().toLowerCase(Locale.ROOT)
            + (usualPort ? "" : ":" + url.getPort())
            + url.getRawPath().replaceFirst("^/$", ""));
  }

  private static boolean covers(URI resource, URI server) {
    return (server + "/").startsWith(resource.toString().replaceFirst("/$", "") + "/");
  }

  private static Fields resourceMetadata(ProviderHttp http, URI server, Challenge challenge)
      throws IOException {
    Set<URI> places = new LinkedHashSet<>();
    Optional<String> named = challenge.parameter("resource_metadata");
    if (named.isPresent()) {
      places.add(Provider.urlOf(named.get()));
    }
    places.add(
        server.resolve("/").resolve(WELL_KNOWN + server.getRawPath().replaceFirst("/$", "")));
    places.add(server.resolve("/").resolve(WELL_KNOWN));
    for (URI place : places) {
      Optional<Fields> document =
          http.document(place).filter(found -> found.has("authorization_servers"));
      if (document.isPresent()) {
        return document.get();
      }
    }
    return Fields.EMPTY;
  }

  private static Optional<Provider> provider(
      ProviderHttp http, URI server, SignIn signIn, List<String> issuers, Challenge challenge)
      throws IOException {
    String wanted = signIn.issuer();
    if (signIn.endpoints() != null) {
      return Optional.of(
          Provider.at(
              wanted != null ? wanted : originOf(signIn.endpoints().token()),
              signIn.endpoints(),
              null));
    }
    if (wanted != null
        && !issuers.isEmpty()
        && issuers.stream().noneMatch(issuer -> Provider.isSameIssuer(issuer, wanted))) {
      throw new OAuthException(
          "The server's provider is "
              + OAuthException.quote(issuers.get(0))
              + ", and not the \"issuer\" of its entry.");
    }
    if (wanted == null && issuers.isEmpty()) {
      return ownProvider(http, server, challenge);
    }
    String issuer = wanted != null ? wanted : issuers.get(0);
    return Optional.of(
        Provider.find(http, issuer)
            .orElseThrow(
                () ->
                    new OAuthException(
                        "The provider "
                            + OAuthException.quote(issuer)
                            + " publishes no metadata. Give \"authorizationUrl\" and \"tokenUrl\" in the server's \"oauth\".")));
  }

  /** Until 2025-06-18 a server was its own provider, at fixed paths if it published none. */
  private static Optional<Provider> ownProvider(ProviderHttp http, URI server, Challenge challenge)
      throws IOException {
    URI root = server.resolve("/");
    Optional<Provider> published = Provider.find(http, originOf(server));
    return published.isPresent() || !challenge.header().matches("(?i)bearer\\b.*")
        ? published
        : Optional.of(
            Provider.at(
                originOf(server),
                new SignIn.Endpoints(root.resolve("/authorize"), root.resolve("/token")),
                root.resolve("/register")));
  }

  private static String originOf(URI url) {
    return canonical(url.resolve("/")).toString();
  }

  private static List<String> texts(Fields metadata, String key) {
    return metadata.elements(key).stream().map(Json::text).filter(Objects::nonNull).toList();
  }
}
