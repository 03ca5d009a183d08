package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Egress;
import dev.patchbay.config.IdentityProvider;
import dev.patchbay.config.Reach;
import dev.patchbay.config.SignIn;
import dev.patchbay.config.Target;
import dev.patchbay.net.Origin;
import dev.patchbay.net.Web;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Requests to URLs that discovery has given, which are trusted no more than whoever gave them.
 *
 * @param allowsPlainHttp whether the operator's own URL, from which discovery started, has no TLS
 */
record ProviderHttp(Web web, Reach reach, boolean allowsPlainHttp) {
  private static final int MAX_REPLY_BYTES = 1024 * 1024;
  static final Duration TIMEOUT = Duration.ofSeconds(15);

  static ProviderHttp from(Web web, Egress egress, List<URI> namedByOperator) {
    return new ProviderHttp(
        web,
        egress.reach(namedByOperator.stream().map(URI::getHost).toList()),
        namedByOperator.stream().anyMatch(url -> !isSecure(url)));
  }

  static ProviderHttp forUsers(Web web, Egress egress, IdentityProvider provider) {
    return from(
        web,
        egress,
        Stream.concat(
                Stream.of(URI.create(provider.issuer())), Stream.ofNullable(provider.jwksUrl()))
            .toList());
  }

  static ProviderHttp forServer(Web web, Egress egress, Target.Remote server) {
    if (!server.reach().anywhere()) {
      return new ProviderHttp(web, server.reach(), !isSecure(server.url()));
    }
    SignIn signIn = server.signIn();
    Stream<@Nullable URI> endpoints =
        signIn.endpoints() == null
            ? Stream.of()
            : Stream.of(signIn.endpoints().authorization(), signIn.endpoints().token());
    return from(
        web,
        egress,
        Stream.of(
                Stream.of(server.url()),
                Stream.ofNullable(signIn.issuer()).map(Target.Remote::parseUrl),
                endpoints)
            .<URI>flatMap(urls -> urls)
            .filter(Objects::nonNull)
            .toList());
  }

  private static boolean isSecure(URI url) {
    return url.getScheme().matches("(?i)https|wss");
  }

  /** Empty if nothing is published there, or only a page that answers every path. */
  Optional<Fields> document(URI url) throws IOException {
    WebReply reply = send(WebRequest.of("GET", url, reach));
    if (reply.status() >= 500 || reply.status() == 429) {
      throw new OAuthException(
          url.getHost()
              + " answered HTTP "
              + reply.status()
              + " for its OAuth metadata. Try again.");
    }
    return reply.isOk() ? objectIn(reply) : Optional.empty();
  }

  static Optional<Fields> objectIn(WebReply reply) {
    try {
      return Optional.of(Json.parse(reply.body())).filter(Json::isObject).map(Json::fields);
    } catch (RpcException notJson) {
      return Optional.empty();
    }
  }

  WebReply send(HTTPRequest message) throws IOException {
    WebRequest request =
        WebRequest.of(message.getMethod().name(), message.getURI(), reach)
            .withBody(Objects.toString(message.getBody(), "").getBytes(StandardCharsets.UTF_8));
    for (Map.Entry<String, List<String>> header : message.getHeaderMap().entrySet()) {
      request = request.withHeader(header.getKey(), String.join(", ", header.getValue()));
    }
    return send(request);
  }

  private WebReply send(WebRequest request) throws IOException {
    return web.send(
        request
            .withHeader("Accept", "application/json")
            .withCheck(this::checkScheme)
            .withLimits(MAX_REPLY_BYTES, TIMEOUT));
  }

  /** For a URL that the person's browser is to open. */
  void check(URI url) throws OAuthException {
    try {
      checkScheme(Target.Remote.parseUrl(url.toString()));
      Origin.checkReach(url, reach);
    } catch (ConfigException refusal) {
      throw new OAuthException(
          "The provider's sign-in page cannot be used: " + refusal.getMessage());
    } catch (UnknownHostException behindProxy) {
      // A name that means nothing here leads to nothing private here, and the browser may know it.
    }
  }

  private void checkScheme(URI url) {
    if (!url.getScheme().matches(allowsPlainHttp ? "(?i)https?" : "(?i)https")) {
      throw new ConfigException("OAuth needs https, and the provider names a URL without it");
    }
  }
}
