package dev.patchbay.bench;

/** How two parties talk. */
enum Transport {
  HTTP("HTTP"),
  STDIO("stdio"),
  SSE("HTTP+SSE"),
  WEBSOCKET("WebSocket"),
  API("JSON API"),
  CONSOLE("console");

  final String title;

  Transport(String title) {
    this.title = title;
  }
}
