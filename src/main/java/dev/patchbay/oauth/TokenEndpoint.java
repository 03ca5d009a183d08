package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ClientCredentialsGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.oauth2.sdk.token.Tokens;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import dev.patchbay.config.Secrets;
import dev.patchbay.net.WebReply;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gets a client's tokens, always made out to its one resource. */
record TokenEndpoint(ProviderHttp http, Client client) {
  private static final Set<String> FINAL_ERRORS =
      Set.of("invalid_grant", "invalid_client", "unauthorized_client", "bad_refresh_token");
  private static final long LONGEST_LIFETIME_SECONDS = 365L * 24 * 3600;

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
    TokenResponse response = parse(reply);
    if (!response.indicatesSuccess()) {
      throw refusal(
          reply.status(),
          response.toErrorResponse().getErrorObject(),
          Secrets.ofValues(List.of(sentSecret, client.secret())));
    }
    Tokens tokens = response.toSuccessResponse().getTokens();
    String value = tokens.getAccessToken().getValue();
    if (!value.matches("[!-~]+")) {
      throw new OAuthException("The provider gave a token that cannot be sent in a header.");
    }
    Token token =
        Token.lasting(
            Map.of("Authorization", "Bearer " + value),
            tokens.getRefreshToken() == null
                ? earlierRefreshToken
                : tokens.getRefreshToken().getValue());
    long seconds = Math.min(LONGEST_LIFETIME_SECONDS, tokens.getAccessToken().getLifetime());
    return seconds > 0 ? token.expiring(askedAt, seconds * 1000) : token;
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

  /**
   * By its content, since some providers send an error with status 200. A parser's message could
   * quote a token.
   */
  private static TokenResponse parse(WebReply reply) throws OAuthException {
    try {
      return TokenResponse.parse(JSONObjectUtils.parse(reply.text()));
    } catch (ParseException | IllegalArgumentException e) {
      throw new OAuthException("The provider answered HTTP " + reply.status() + ", with no token.");
    }
  }

  private static OAuthException refusal(int status, @Nullable ErrorObject error, Secrets sent) {
    String message =
        "The provider gave no token: "
            + (error == null
                ? "HTTP " + status
                : OAuthException.quote(sent.redact(OAuthException.describe(error))))
            + ".";
    return status < 500 && error != null && FINAL_ERRORS.contains(Objects.toString(error.getCode()))
        ? new Revoked(message)
        : new OAuthException(message);
  }
}
