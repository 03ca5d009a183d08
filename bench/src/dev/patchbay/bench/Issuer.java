package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.Closeable;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;

/** An identity provider on loopback, with one RS256 token of the size that real ones give. */
final class Issuer implements Closeable {
  private static final String HEADER = "{\"alg\":\"RS256\",\"typ\":\"at+jwt\",\"kid\":\"bench\"}";

  final String token;
  private final HttpServer server = HttpServer.create(Loopback.address(0), 0);
  private final String url = "http://" + Loopback.HOST + ":" + server.getAddress().getPort();

  Issuer() throws IOException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(2048);
      KeyPair keys = generator.generateKeyPair();
      String signed = encode(HEADER.getBytes(UTF_8)) + "." + encode(claims().getBytes(UTF_8));
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(keys.getPrivate());
      signature.update(signed.getBytes(UTF_8));
      token = signed + "." + encode(signature.sign());
      publish((RSAPublicKey) keys.getPublic());
    } catch (GeneralSecurityException e) {
      throw new Failure("no token could be signed", e);
    }
  }

  /** For {@link Patchbay#serve}. */
  String settings() {
    return """
        "identityProvider": {"issuer": "%s", "jwksUrl": "%<s/keys", "audience": "bench",
          "rules": [{"group": "engineering"}]},
        """
        .formatted(url);
  }

  private String claims() {
    return """
        {"iss":"%s","aud":"bench","sub":"%s","jti":"%s","sid":"%s","client_id":"%s","iat":%d,"exp":%d,\
        "scope":"openid profile email offline_access mcp","email":"bench@example.com",\
        "email_verified":true,"groups":["everyone","engineering","platform","on-call"]}"""
        .formatted(
            url,
            UUID.randomUUID(),
            UUID.randomUUID(),
            UUID.randomUUID(),
            UUID.randomUUID(),
            Instant.now().getEpochSecond(),
            Instant.now().getEpochSecond() + 24 * 3600);
  }

  private void publish(RSAPublicKey key) {
    byte[] keySet =
        "{\"keys\":[{\"kty\":\"RSA\",\"kid\":\"bench\",\"n\":\"%s\",\"e\":\"%s\"}]}"
            .formatted(
                encode(key.getModulus().toByteArray()),
                encode(key.getPublicExponent().toByteArray()))
            .getBytes(UTF_8);
    server.createContext(
        "/keys",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, keySet.length);
            exchange.getResponseBody().write(keySet);
          }
        });
    server.start();
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
