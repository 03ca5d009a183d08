package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The server behind every gateway. It shares the processors with what is being measured, so it does
 * as little as a correct server can. {@link Mock} builds its command line.
 */
class MockServer {
  /** What to say to one request. */
  enum Outcome {
    NOTHING,
    RESULT,
    SESSION_OPENED,
    UNKNOWN_METHOD
  }

  private static final String INFO = "{\"name\":\"mock\",\"version\":\"1.0.0\"}";
  private static final String CACHING = "\"ttlMs\":300000,\"cacheScope\":\"public\",";

  private final Era era;
  private final String capabilities;
  private final byte[] tools;
  private byte[] largeContent;

  MockServer(Era era, int toolCount, String capabilities) {
    this.era = era;
    this.capabilities = "\"capabilities\":" + capabilities;
    String caching = era == Era.MODERN ? CACHING : "";
    this.tools = (caching + "\"tools\":" + Fixtures.tools(toolCount)).getBytes(ISO_8859_1);
  }

  /** Arguments: transport, era, number of tools, and a name that only marks the process. */
  public static void main(String[] args) throws IOException {
    MockServer server =
        new MockServer(Era.valueOf(args[1]), Integer.parseInt(args[2]), "{\"tools\":{}}");
    if (Transport.valueOf(args[0]) == Transport.HTTP) {
      new MockHttpListener(server).serve();
    } else {
      server.serveStdio();
    }
  }

  Era era() {
    return era;
  }

  void serveStdio() throws IOException {
    InputStream in = new FileInputStream(FileDescriptor.in);
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    Buffer requests = new Buffer();
    Buffer replies = new Buffer();
    while (requests.fill(in)) {
      for (Slice line = requests.takeLine(); line != null; line = requests.takeLine()) {
        if (line.length() > 0 && answer(line, replies) != Outcome.NOTHING) {
          replies.append("\n");
        }
      }
      replies.drain(out);
    }
  }

  /** Appends the reply to a message, if it calls for one. */
  Outcome answer(Slice message, Buffer reply) {
    Json request = Json.of(message.text());
    Json id = request.get("id");
    String method = request.get("method").string();
    if (!id.exists() || method.isEmpty()) {
      return Outcome.NOTHING;
    }
    byte[] members = result(method, request, reply);
    reply.append("{\"jsonrpc\":\"2.0\",\"id\":" + id.raw());
    if (members == null) {
      reply.append(",\"error\":{\"code\":-32601,\"message\":\"Method not found\"}}");
      return Outcome.UNKNOWN_METHOD;
    }
    reply.append(era == Era.MODERN ? ",\"result\":{\"resultType\":\"complete\"," : ",\"result\":{");
    reply.append(members).append("}}");
    return method.equals("initialize") ? Outcome.SESSION_OPENED : Outcome.RESULT;
  }

  /**
   * The members of the result, or null if this era has no such method.
   *
   * @param notifications takes those that go before the result, each on its own line
   */
  byte[] result(String method, Json request, Buffer notifications) {
    return switch (method) {
      case "tools/call" -> call(request.get("params"));
      case "tools/list" -> tools;
      case "ping" -> onlyIn(Era.LEGACY, "");
      case "initialize" ->
          onlyIn(
              Era.LEGACY,
              "\"protocolVersion\":\""
                  + era.version
                  + "\","
                  + capabilities
                  + ",\"serverInfo\":"
                  + INFO);
      case "server/discover" ->
          onlyIn(
              Era.MODERN,
              CACHING
                  + capabilities
                  + ",\"supportedVersions\":[\""
                  + era.version
                  + "\"],\"_meta\":{\"io.modelcontextprotocol/serverInfo\":"
                  + INFO
                  + "}");
      default -> null;
    };
  }

  private byte[] onlyIn(Era required, String members) {
    return era == required ? members.getBytes(ISO_8859_1) : null;
  }

  private byte[] call(Json params) {
    return switch (params.get("name").string()) {
      case Fixtures.ECHO -> content(params.get("arguments").get("value").string());
      case Fixtures.LARGE -> {
        if (largeContent == null) {
          largeContent = content(Fixtures.largeText());
        }
        yield largeContent;
      }
      default -> content("Only echo and read_log do anything.");
    };
  }

  static byte[] content(String text) {
    return ("\"content\":[{\"type\":\"text\",\"text\":\"" + text + "\"}]").getBytes(ISO_8859_1);
  }
}
