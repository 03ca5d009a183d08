package dev.patchbay.e2e.oauth;

import static dev.patchbay.testing.Json.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Patchbay;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * An identity provider, as far as Patchbay sees one: metadata, keys and the tokens that they sign.
 */
final class Issuer extends Site {
  static final String CLIENT_SECRET = "console-secret";

  volatile ECKey key = newKey(UUID.randomUUID().toString());
  volatile boolean down;

  /** The claims of whoever signs in next, with no questions asked. */
  volatile ObjectNode signedIn;

  static ECKey newKey(String id) {
    try {
      return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
  }

  /** The config's {@code identityProvider}. */
  ObjectNode settings(ObjectNode... rules) {
    return object("issuer", origin(), "rules", List.of(rules));
  }

  /** Those of a good token, changed by more keys and values in turn. */
  ObjectNode claims(Patchbay gateway, String user, Object... more) {
    return object(
            "iss", origin(), "aud", gateway.url().toString(), "sub", user, "exp", inSeconds(3600))
        .setAll(object(more));
  }

  String bearer(Patchbay gateway, String user, Object... moreClaims) {
    return signed(claims(gateway, user, moreClaims), key);
  }

  static long inSeconds(int seconds) {
    return Instant.now().getEpochSecond() + seconds;
  }

  static String signed(ObjectNode claims, ECKey key) {
    try {
      return signed(claims, JWSAlgorithm.ES256, key.getKeyID(), new ECDSASigner(key));
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
  }

  static String signed(ObjectNode claims, JWSAlgorithm algorithm, String keyId, JWSSigner signer)
      throws JOSEException {
    JWSObject token =
        new JWSObject(
            new JWSHeader.Builder(algorithm).keyID(keyId).build(), new Payload(claims.toString()));
    token.sign(signer);
    return "Bearer " + token.serialize();
  }

  @Override
  void answer(HttpExchange exchange) throws IOException {
    switch (exchange.getRequestURI().getPath()) {
      case "/.well-known/openid-configuration" ->
          reply(
              exchange,
              200,
              object(
                  "issuer",
                  origin(),
                  "jwks_uri",
                  origin() + "/keys",
                  "authorization_endpoint",
                  origin() + "/authorize",
                  "token_endpoint",
                  origin() + "/token"));
      case "/authorize" -> authorize(exchange);
      case "/token" -> token(exchange);
      case "/keys" -> reply(exchange, down ? 503 : 200, Json.parse(new JWKSet(key).toString()));
      default -> reply(exchange, 404, object());
    }
  }

  /** The code is the PKCE challenge, so nothing need be remembered. */
  private static void authorize(HttpExchange exchange) throws IOException {
    Map<String, String> query = form(exchange.getRequestURI().getRawQuery());
    exchange
        .getResponseHeaders()
        .set(
            "Location",
            "%s?code=%s&state=%s"
                .formatted(
                    query.get("redirect_uri"), query.get("code_challenge"), query.get("state")));
    reply(exchange, 302, object());
  }

  private void token(HttpExchange exchange) throws IOException {
    Map<String, String> form =
        form(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
    if (challengeOf(form.get("code_verifier")).equals(form.get("code"))
        && ("console:" + CLIENT_SECRET).equals(basicCredentials(exchange))) {
      reply(exchange, 200, object("access_token", signed(signedIn, key).replace("Bearer ", "")));
    } else {
      reply(exchange, 400, object("error", "invalid_grant"));
    }
  }
}
