package dev.patchbay.bench;

/** What stands on one side of a gateway: a client or a server, of some transport and era. */
enum Side {
  HTTP_LEGACY(Transport.HTTP, Era.LEGACY),
  HTTP_MODERN(Transport.HTTP, Era.MODERN),
  STDIO_LEGACY(Transport.STDIO, Era.LEGACY),
  STDIO_MODERN(Transport.STDIO, Era.MODERN);

  final Transport transport;
  final Era era;

  Side(Transport transport, Era era) {
    this.transport = transport;
    this.era = era;
  }

  boolean isHttp() {
    return transport == Transport.HTTP;
  }

  @Override
  public String toString() {
    return transport.title + ", " + Options.spelling(era);
  }
}
