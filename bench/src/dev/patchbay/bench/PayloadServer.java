package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;

/** The mock behind {@link Features}, which sends {@link Payloads} and checks those that it gets. */
final class PayloadServer extends MockServer {
  static final String INTACT = "The arguments are intact.";

  private static final String TOOLS =
      "{\"name\":\"take\",\"inputSchema\":{\"type\":\"object\"}},"
          + "{\"name\":\"image\",\"inputSchema\":{\"type\":\"object\"}},"
          + "{\"name\":\"work\",\"inputSchema\":{\"type\":\"object\"}},"
          + "{\"name\":\"reshape\",\"inputSchema\":{\"type\":\"object\"}}";

  private String tools = TOOLS;

  private PayloadServer(Era era) {
    super(
        era,
        0,
        "{\"tools\":{\"listChanged\":"
            + (era == Era.LEGACY)
            + "},\"prompts\":{},\"resources\":{}}");
  }

  /** Takes the arguments of {@link MockServer}. */
  public static void main(String[] args) throws IOException {
    PayloadServer server = new PayloadServer(Era.valueOf(args[1]));
    if (Transport.valueOf(args[0]) == Transport.STDIO) {
      server.serveStdio();
    } else {
      new PayloadListener(server).serve();
    }
  }

  @Override
  synchronized byte[] result(String method, Json request, Buffer notifications) {
    Json params = request.get("params");
    return switch (method) {
      case Request.CALL -> call(params, notifications);
      case Request.LIST -> uncached("\"tools\":[" + tools + "]");
      case "prompts/list" -> uncached("\"prompts\":[{\"name\":\"review\"}]");
      case Request.PROMPT ->
          bytes("\"messages\":" + payloadsFor(params.get("arguments")).messages());
      case "resources/list" ->
          uncached(
              "\"resources\":["
                  + resource(Payloads.USUAL)
                  + ","
                  + resource(Payloads.TENFOLD)
                  + "]");
      case Request.READ -> read(params.get("uri").string());
      default -> super.result(method, request, notifications);
    };
  }

  private byte[] call(Json params, Buffer notifications) {
    Json arguments = params.get("arguments");
    Payloads payloads = payloadsFor(arguments);
    return switch (params.get("name").string()) {
      case "image" -> bytes("\"content\":" + payloads.image());
      case "work" ->
          work(
              params.get("_meta").get("progressToken").raw(),
              payloads.progressEvents(),
              notifications);
      case "reshape" -> reshape(arguments, payloads, notifications);
      default -> {
        Json value = arguments.get("value");
        boolean intact =
            value.string().equals(payloads.text()) || value.raw().equals(payloads.records());
        yield content(intact ? INTACT : "The arguments have changed.");
      }
    };
  }

  private static byte[] work(String token, int events, Buffer notifications) {
    for (int step = 1; step <= events; step++) {
      notifications.append(
          "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\",\"params\":{\"progressToken\":"
              + token
              + ",\"progress\":"
              + step
              + ",\"total\":"
              + events
              + "}}\n");
    }
    return content("Done.");
  }

  /** Changes every listed tool. A modern client learns of it because the list may not be cached. */
  private byte[] reshape(Json arguments, Payloads payloads, Buffer notifications) {
    String schema =
        arguments.get("deep").raw().equals("true") ? payloads.deepSchema() : payloads.wideSchema();
    String rest =
        "\",\"description\":\"Edition "
            + arguments.get("edition").raw()
            + "\",\"inputSchema\":"
            + schema
            + "}";
    tools =
        TOOLS + "," + Payloads.joined(Payloads.LISTED_TOOLS, i -> "{\"name\":\"form" + i + rest);
    if (era() == Era.LEGACY) {
      notifications.append(
          "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/tools/list_changed\"}\n");
    }
    return content("Done.");
  }

  private byte[] read(String uri) {
    String text = Payloads.of(uri.substring(uri.lastIndexOf('/') + 1)).text();
    return uncached("\"contents\":[{\"uri\":\"" + uri + "\",\"text\":\"" + text + "\"}]");
  }

  private static String resource(Payloads payloads) {
    return "{\"name\":\"log\",\"uri\":\"" + payloads.uri() + "\"}";
  }

  private static Payloads payloadsFor(Json arguments) {
    return Payloads.of(arguments.get("scale").string());
  }

  private byte[] uncached(String members) {
    return bytes(
        era() == Era.MODERN ? "\"ttlMs\":0,\"cacheScope\":\"private\"," + members : members);
  }

  private static byte[] bytes(String members) {
    return members.getBytes(ISO_8859_1);
  }
}
