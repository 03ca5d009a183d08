package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ClientCredentialsGrant;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import dev.patchbay.config.Secrets;
import dev.patchbay.net.WebReply;
import dev.patchbay.protocol.Fields;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gets a client's tokens, always made out to its one resource. */
record TokenEndpoint(ProviderHttp http, Client client) {
  private static final Set<String> FINAL_ERRORS =
      Set.of("invalid_grant", "invalid_client", "unauthorized_client", "bad_refresh_token");
  private static final Pattern LIFETIME = Pattern.compile("\"?([1-9]\\d{0,9})(\\.\\d+)?\"?");

  /** Asking again cannot help. */
  static final class Revoked extends OAuthException {
    Revoked(String message) {
      super(message);
    }
  }

  Token redeem(AuthorizationCode code, URI redirectUri, CodeVerifier verifier) throws IOException {
    return request(
        new AuthorizationCodeGrant(code, redirectUri, verifier), List.of(), "", code.getValue());
  }

  Token refresh(String refreshToken) throws IOException {
    return request(
        new RefreshTokenGrant(new RefreshToken(refreshToken)),
        List.of(),
        refreshToken,
        refreshToken);
  }

  Token forItself(List<String> scopes) throws IOException {
    return request(new ClientCredentialsGrant(), scopes, "", "");
  }

  private Token request(
      AuthorizationGrant grant, List<String> scopes, String earlierRefreshToken, String sentSecret)
      throws IOException {
    long askedAt = System.currentTimeMillis();
    WebReply reply =
        http.send(
            builder(grant)
                .scope(scopes.isEmpty() ? null : Scope.parse(scopes))
                .resource(URI.create(client.resource()))
                .build()
                .toHTTPRequest());
    // By its content, since some providers send an error with status 200.
    Fields answer = ProviderHttp.objectIn(reply).orElse(Fields.EMPTY);
    String value = Objects.toString(answer.text("access_token"), "");
    if (value.isEmpty()) {
      throw refusal(reply.status(), answer, Secrets.ofValues(List.of(sentSecret, client.secret())));
    }
    if (!value.matches("[!-~]+")) {
      throw new OAuthException("The provider gave a token that cannot be sent in a header.");
    }
    String refreshToken = Objects.toString(answer.text("refresh_token"), "");
    Token token =
        Token.lasting(
            Map.of("Authorization", "Bearer " + value),
            refreshToken.isBlank() ? earlierRefreshToken : refreshToken);
    // Some put the number in quotes.
    Matcher seconds = LIFETIME.matcher(String.valueOf(answer.get("expires_in")));
    return seconds.matches()
        ? token.expiring(askedAt, Long.parseLong(seconds.group(1)) * 1000)
        : token;
  }

  private TokenRequest.Builder builder(AuthorizationGrant grant) {
    ClientID id = new ClientID(client.id());
    return switch (client.method()) {
      case Client.BASIC ->
          new TokenRequest.Builder(
              client.tokenEndpoint(),
              new ClientSecretBasic(id, new Secret(client.secret())),
              grant);
      case Client.POST ->
          new TokenRequest.Builder(
              client.tokenEndpoint(), new ClientSecretPost(id, new Secret(client.secret())), grant);
      default -> new TokenRequest.Builder(client.tokenEndpoint(), id, grant);
    };
  }

  private static OAuthException refusal(int status, Fields answer, Secrets sent) {
    String message =
        "The provider gave no token: "
            + OAuthException.quote(sent.redact(OAuthException.reason(status, answer)))
            + ".";
    return status < 500 && FINAL_ERRORS.contains(Objects.toString(answer.text("error")))
        ? new Revoked(message)
        : new OAuthException(message);
  }
}
