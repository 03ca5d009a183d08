package dev.patchbay.bench;

/** The two generations of MCP, and how a client of each words its requests. */
enum Era {
  LEGACY("2025-11-25"),
  MODERN("2026-07-28");

  static final String INITIALIZED =
      "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";

  private static final String CLIENT = "{\"name\":\"bench\",\"version\":\"1.0.0\"}";
  private static final String ABOUT_CLIENT =
      "\"io.modelcontextprotocol/protocolVersion\":\""
          + MODERN.version
          + "\",\"io.modelcontextprotocol/clientInfo\":"
          + CLIENT
          + ",\"io.modelcontextprotocol/clientCapabilities\":{}";
  private static final String META = "\"_meta\":{" + ABOUT_CLIENT + "}";

  final String version;

  Era(String version) {
    this.version = version;
  }

  static String initialize() {
    String params = "\"protocolVersion\":\"%s\",\"capabilities\":{},\"clientInfo\":%s";
    return LEGACY.request(0, "initialize", params.formatted(LEGACY.version, CLIENT));
  }

  /** A request, where {@code params} holds the members of that object without its braces. */
  String request(long id, String method, String params) {
    return request(id, method, params, this == LEGACY ? "" : META);
  }

  /** A request that asks for progress, with its id as the token. */
  String followedRequest(long id, String method, String params) {
    String token = "\"_meta\":{\"progressToken\":" + id;
    return request(id, method, params, token + (this == LEGACY ? "" : "," + ABOUT_CLIENT) + "}");
  }

  private static String request(long id, String method, String params, String meta) {
    return "{\"jsonrpc\":\"2.0\",\"id\":"
        + id
        + ",\"method\":\""
        + method
        + "\",\"params\":{"
        + params
        + (params.isEmpty() || meta.isEmpty() ? "" : ",")
        + meta
        + "}}";
  }
}
