package dev.patchbay.bench;

import static dev.patchbay.bench.Side.HTTP_LEGACY;
import static dev.patchbay.bench.Side.HTTP_MODERN;
import static dev.patchbay.bench.Side.STDIO_LEGACY;
import static dev.patchbay.bench.Side.STDIO_MODERN;

import java.util.List;

/** The client and the server that a gateway stands between. */
record Route(Side client, Side server) {
  /** One route for each kind of client, towards the server that most peers can reach from it. */
  static final List<Route> MAIN =
      List.of(
          new Route(HTTP_LEGACY, STDIO_LEGACY),
          new Route(HTTP_MODERN, STDIO_LEGACY),
          new Route(STDIO_LEGACY, HTTP_LEGACY),
          new Route(STDIO_MODERN, HTTP_MODERN));

  boolean bridgesEras() {
    return client.era != server.era;
  }

  @Override
  public String toString() {
    return Options.spelling(client) + " client, " + Options.spelling(server) + " server";
  }
}
