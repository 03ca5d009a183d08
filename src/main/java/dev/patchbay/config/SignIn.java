package dev.patchbay.config;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How Patchbay signs in to a remote server. What is null is found out.
 *
 * @param perUser whether each user has credentials of their own, and not the workspace's
 * @param asItself whether it uses the client-credentials grant, with no person
 * @param clientMetadataUrl a client ID metadata document that describes this Patchbay
 * @param issuer the only provider that may be used
 * @param endpoints for a provider that publishes no metadata
 */
public record SignIn(
    boolean perUser,
    boolean asItself,
    @Nullable String clientId,
    @Nullable String clientSecret,
    @Nullable URI clientMetadataUrl,
    @Nullable String issuer,
    @Nullable Endpoints endpoints,
    List<String> scopes,
    URI redirectUri) {
  private static final int CALLBACK_PORT = 12007;

  public static final SignIn DEFAULT =
      new SignIn(
          false,
          false,
          null,
          null,
          null,
          null,
          null,
          List.of(),
          URI.create("http://127.0.0.1:" + CALLBACK_PORT + "/callback"));

  /** A provider's two URLs. The client-credentials grant needs only the second. */
  public record Endpoints(@Nullable URI authorization, URI token) {}

  /**
   * For the bridge's {@code --oauth KEY=VALUE}, whose keys are those of the entry's {@code oauth}.
   */
  public static SignIn ofOptions(Map<String, String> options, Map<String, String> environment) {
    Node place = Node.emptyObject("--oauth");
    Node oauth =
        Node.object(
            place.place(),
            options.entrySet().stream()
                .collect(
                    Collectors.toMap(
                        Map.Entry::getKey, option -> place.asText(option.getValue()))));
    Section section = new Section(oauth, "the options");
    SignIn signIn =
        read(false, section, text -> Variables.expandOption("--oauth", text, environment));
    section.refuseUnreadKeys();
    return signIn;
  }

  static SignIn read(boolean perUser, Section oauth, UnaryOperator<String> expand) {
    Function<String, @Nullable String> text =
        key ->
            Optional.ofNullable(oauth.text(key))
                .map(expand)
                .filter(value -> !value.isBlank())
                .orElse(null);
    Function<String, @Nullable URI> url =
        key ->
            Optional.ofNullable(text.apply(key))
                .map(value -> oauth.checked(key, () -> Target.Remote.parseUrl(value)))
                .orElse(null);
    SignIn signIn =
        new SignIn(
            perUser,
            oauth.choice(
                "grant", Map.of("authorization_code", false, "client_credentials", true), false),
            text.apply("clientId"),
            text.apply("clientSecret"),
            url.apply("clientMetadataUrl"),
            url.apply("issuer") == null ? null : text.apply("issuer"),
            endpoints(url.apply("authorizationUrl"), url.apply("tokenUrl"), oauth),
            scopes(oauth),
            redirectUri(url.apply("redirectUri"), oauth));
    if (signIn.asItself && (signIn.clientId == null || signIn.clientSecret == null || perUser)) {
      throw oauth.error(
          "grant",
          "client_credentials needs \"clientId\" and \"clientSecret\", and is the same for every user.");
    }
    URI document = signIn.clientMetadataUrl;
    if (document != null
        && !(document.getScheme().equals("https") && document.getPath().length() > 1)) {
      throw oauth.error(
          "clientMetadataUrl",
          "\"clientMetadataUrl\" needs https and a path, as in https://example.com/client.json.");
    }
    return signIn;
  }

  private static @Nullable Endpoints endpoints(
      @Nullable URI authorization, @Nullable URI token, Section oauth) {
    if (token == null && authorization != null) {
      throw oauth.error(
          "authorizationUrl",
          "\"authorizationUrl\" needs a \"tokenUrl\". Add it, or leave both out to have them found.");
    }
    return token == null ? null : new Endpoints(authorization, token);
  }

  private static List<String> scopes(Section oauth) {
    return oauth.value("scopes").isList()
        ? oauth.texts("scopes")
        : Stream.of(Objects.toString(oauth.text("scopes"), "").split("[\\s,]+", -1))
            .filter(scope -> !scope.isEmpty())
            .toList();
  }

  /** A port alone means the URI that Claude Code registers with it. */
  private static URI redirectUri(@Nullable URI given, Section oauth) {
    int port = oauth.integer("callbackPort", 1, 65535, 0);
    if (given != null
        && !(given.getScheme().equals("http")
            && given.getHost().matches("localhost|127\\.0\\.0\\.1|\\[::1]")
            && given.getPort() > 0)) {
      throw oauth.error(
          "redirectUri",
          "Patchbay takes the redirect on this machine. Write it as " + DEFAULT.redirectUri + ".");
    }
    return given != null
        ? given
        : port == 0 ? DEFAULT.redirectUri : URI.create("http://localhost:" + port + "/callback");
  }
}
