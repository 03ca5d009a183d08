package dev.patchbay.testing;

/** Each pairing of era and transport that a client may speak. */
public enum ClientKind {
  LEGACY_STDIO(Era.LEGACY, Transport.STDIO),
  LEGACY_HTTP(Era.LEGACY, Transport.HTTP),
  MODERN_STDIO(Era.MODERN, Transport.STDIO),
  MODERN_HTTP(Era.MODERN, Transport.HTTP);

  private final Era era;
  private final Transport transport;

  ClientKind(Era era, Transport transport) {
    this.era = era;
    this.transport = transport;
  }

  public Era era() {
    return era;
  }

  public Transport transport() {
    return transport;
  }
}
