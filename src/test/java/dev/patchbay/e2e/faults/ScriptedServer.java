package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A legacy MCP server on a bare socket, whose HTTP responses a test spells out byte for byte. */
final class ScriptedServer implements AutoCloseable {
  private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: *(\\d+)");

  /** A request, and the connection that it came on. Without a body, the message is empty. */
  record Received(Socket connection, String httpMethod, String path, Message message) {
    boolean isToolCall() {
      return message.method().equals("tools/call");
    }

    /** The JSON-RPC answer of a server whose one tool is {@code echo}. */
    String answer() {
      JsonNode result =
          switch (message.method()) {
            case "initialize" ->
                object(
                    "protocolVersion",
                    LEGACY.version(),
                    "capabilities",
                    object("tools", object()),
                    "serverInfo",
                    object("name", "scripted", "version", "1.0.0"));
            case "tools/list" ->
                json("{'tools':[{'name':'echo','inputSchema':{'type':'object'}}]}");
            default ->
                object(
                    "content",
                    List.of(
                        object("type", "text", "text", message.params().at("/arguments/text"))));
          };
      return object("jsonrpc", "2.0", "id", message.id(), "result", result).toString();
    }

    /** What a well-behaved server with no stream of its own responds. */
    Reply usualReply() {
      if (!httpMethod.equals("POST")) {
        return Reply.empty("405 Method Not Allowed");
      }
      return message.json().has("id")
          ? Reply.ok(answer(), "Content-Length: " + answer().length())
          : Reply.empty("202 Accepted");
    }
  }

  /** The text to send, and whether the server then closes the connection. */
  record Reply(String text, boolean closes) {
    static Reply ok(String body, String... headers) {
      return new Reply(head("200 OK\r\nContent-Type: application/json", headers) + body, false);
    }

    static Reply empty(String status, String... headers) {
      return new Reply(head(status + "\r\nContent-Length: 0", headers), false);
    }

    Reply thenClose() {
      return new Reply(text, true);
    }

    private static String head(String start, String... headers) {
      return Stream.of(headers)
          .map(header -> header + "\r\n")
          .collect(Collectors.joining("", "HTTP/1.1 " + start + "\r\n", "\r\n"));
    }
  }

  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> connections = new CopyOnWriteArrayList<>();
  private final List<Received> received = new CopyOnWriteArrayList<>();
  private final Function<Received, Reply> script;

  ScriptedServer(Function<Received, Reply> script) throws IOException {
    this.script = script;
    threads.execute(this::accept);
  }

  JsonNode entry() {
    String url = "http://127.0.0.1:" + listener.getLocalPort() + "/mcp";
    return object("url", url, "type", "http", "era", "legacy");
  }

  List<Received> received() {
    return List.copyOf(received);
  }

  List<Received> calls() {
    return received.stream().filter(Received::isToolCall).toList();
  }

  /** Ends the server's half of a connection, and waits until the other side has noticed. */
  void hangUp(Socket connection) throws IOException {
    connection.shutdownOutput();
    Wait.until("the gateway to close its half", connection::isClosed);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket connection : connections) {
      connection.close();
    }
    threads.shutdown();
  }

  private void accept() {
    try {
      while (true) {
        Socket connection = listener.accept();
        connections.add(connection);
        threads.execute(() -> serve(connection));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket connection) {
    try (connection) {
      Reply reply;
      do {
        Received request = read(connection);
        received.add(request);
        reply = script.apply(request);
        connection.getOutputStream().write(reply.text().getBytes(UTF_8));
      } while (!reply.closes());
    } catch (IOException closed) {
      // The gateway has no more use for this connection.
    }
  }

  private static Received read(Socket connection) throws IOException {
    InputStream in = connection.getInputStream();
    String head = RecordingProxy.readHead(in);
    Matcher length = LENGTH.matcher(head);
    String body =
        length.find() ? new String(in.readNBytes(Integer.parseInt(length.group(1))), UTF_8) : "{}";
    String[] requestLine = head.split(" ", 3);
    return new Received(connection, requestLine[0], requestLine[1], Message.parse(body));
  }
}
