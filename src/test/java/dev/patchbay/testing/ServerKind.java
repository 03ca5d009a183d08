package dev.patchbay.testing;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;

/** Each pairing of era and transport that a server may speak. */
public enum ServerKind {
  LEGACY_STDIO(LEGACY, "stdio", "json"),
  LEGACY_HTTP(LEGACY, "http", "json"),
  LEGACY_HTTP_STREAMING(LEGACY, "http", "sse"),
  LEGACY_SSE(LEGACY, "sse", "sse"),
  LEGACY_WEBSOCKET(LEGACY, "ws", "json"),
  MODERN_STDIO(MODERN, "stdio", "json"),
  MODERN_HTTP(MODERN, "http", "json"),
  MODERN_HTTP_STREAMING(MODERN, "http", "sse"),
  MODERN_WEBSOCKET(MODERN, "ws", "json");

  private final Era era;
  private final String type;
  private final String replies;

  ServerKind(Era era, String type, String replies) {
    this.era = era;
    this.type = type;
    this.replies = replies;
  }

  public Era era() {
    return era;
  }

  /** The transport, as a server's {@code type} in the config spells it. */
  public String type() {
    return type;
  }

  String replies() {
    return replies;
  }
}
