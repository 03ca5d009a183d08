package dev.patchbay.bench;

import static dev.patchbay.bench.Era.LEGACY;
import static dev.patchbay.bench.Era.MODERN;

import java.io.IOException;
import java.util.List;

/** Routes through Patchbay, chosen so that every interface and every transport is on one. */
enum Way {
  STDIO_WS(Transport.STDIO, LEGACY, Transport.WEBSOCKET, LEGACY),
  STDIO_HTTP(Transport.STDIO, MODERN, Transport.HTTP, LEGACY),
  HTTP_STDIO(Transport.HTTP, LEGACY, Transport.STDIO, MODERN),
  HTTP_SSE(Transport.HTTP, MODERN, Transport.SSE, LEGACY),
  SSE_HTTP(Transport.SSE, LEGACY, Transport.HTTP, MODERN),
  BRIDGE_COMMAND(Transport.HTTP, MODERN, Transport.STDIO, LEGACY),
  BRIDGE_URL(Transport.STDIO, LEGACY, Transport.HTTP, MODERN),
  API(Transport.API, LEGACY, Transport.STDIO, LEGACY),
  CONSOLE(Transport.CONSOLE, LEGACY, Transport.STDIO, LEGACY);

  final Transport client;
  final Era clientEra;
  final Transport server;
  final Era serverEra;

  Way(Transport client, Era clientEra, Transport server, Era serverEra) {
    this.client = client;
    this.clientEra = clientEra;
    this.server = server;
    this.serverEra = serverEra;
  }

  boolean isBridge() {
    return this == BRIDGE_COMMAND || this == BRIDGE_URL;
  }

  boolean carries(Feature feature) {
    return switch (this) {
      case BRIDGE_COMMAND, BRIDGE_URL -> feature.isRelayed();
      case API ->
          List.of(
                  Feature.PROMPT,
                  Feature.ARGUMENTS,
                  Feature.RECORDS,
                  Feature.IMAGE,
                  Feature.BUILTIN_PLUGIN,
                  Feature.JS_PLUGIN,
                  Feature.UPLOAD)
              .contains(feature);
      case CONSOLE -> feature == Feature.UPLOAD;
      default -> feature != Feature.UPLOAD;
    };
  }

  Link linkTo(Gateway gateway) throws IOException {
    return switch (this) {
      case API -> new ApiLink(new HttpConnection(gateway.port(), clientEra));
      case CONSOLE -> ConsoleLink.signIn(gateway);
      default -> link(client, clientEra, gateway.child(), gateway.port());
    };
  }

  /** Straight to the mock, which on stdio is the given process. */
  Link bareLinkTo(Mock mock, Child process) throws IOException {
    return link(server, serverEra, process, mock.port());
  }

  private static Link link(Transport transport, Era era, Child child, int port) throws IOException {
    return switch (transport) {
      case STDIO -> new StdioClient(child.process(), era);
      case SSE -> new SseLink(port);
      case WEBSOCKET -> new WebSocketLink(port, era);
      default -> {
        HttpConnection connection = new HttpConnection(port, era);
        connection.openSession();
        yield connection;
      }
    };
  }

  String clientTitle() {
    return this == API || this == CONSOLE
        ? client.title
        : client.title + ", " + Options.spelling(clientEra);
  }

  String serverTitle() {
    String bridge = !isBridge() ? "" : this == BRIDGE_URL ? ", by `--url`" : ", by `-- COMMAND`";
    return server.title + ", " + Options.spelling(serverEra) + bridge;
  }
}
