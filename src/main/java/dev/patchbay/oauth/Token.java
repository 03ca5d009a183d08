package dev.patchbay.oauth;

import dev.patchbay.protocol.Fields;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * What is sent to a server, and what renews it. Times are milliseconds since 1970.
 *
 * @param headers empty while nobody is signed in
 * @param refreshToken empty if there is none
 */
record Token(Map<String, String> headers, String refreshToken, long renewAt, long expiresAt) {
  static final Token NONE = lasting(Map.of(), "");

  private static final long LONGEST_HEAD_START_MILLIS = 60_000;

  static Token lasting(Map<String, String> headers, String refreshToken) {
    return new Token(headers, refreshToken, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /** It is renewed in the last quarter of its life, or the last minute. */
  Token expiring(long issuedAt, long lifetimeMillis) {
    long end = issuedAt + lifetimeMillis;
    return new Token(
        headers, refreshToken, end - Math.min(LONGEST_HEAD_START_MILLIS, lifetimeMillis / 4), end);
  }

  boolean isPresent() {
    return !headers.isEmpty();
  }

  boolean hasExpired() {
    return System.currentTimeMillis() >= expiresAt;
  }

  static Token read(Fields json) {
    Map<String, String> headers = new LinkedHashMap<>();
    json.fields("headers")
        .forEach((name, value) -> headers.put(name, Objects.toString(value.text())));
    return new Token(
        headers,
        Objects.toString(json.text("refreshToken"), ""),
        json.integer("renewAt", Long.MAX_VALUE),
        json.integer("expiresAt", Long.MAX_VALUE));
  }

  Fields toJson() {
    Fields json = Fields.of("headers", Fields.ofText(headers)).with("refreshToken", refreshToken);
    return expiresAt == Long.MAX_VALUE
        ? json
        : json.with("renewAt", renewAt).with("expiresAt", expiresAt);
  }

  @Override
  public String toString() {
    return "[redacted]";
  }
}
