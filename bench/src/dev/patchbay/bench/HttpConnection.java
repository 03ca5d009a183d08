package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One kept-alive Streamable HTTP connection to a gateway on loopback. */
final class HttpConnection implements Link {
  private static final byte[] DATA = "data:".getBytes(ISO_8859_1);

  private final SocketChannel channel;
  private final Era era;
  private final HttpReader response = new HttpReader();
  private final Buffer output = new Buffer();
  private final String commonHeaders;
  private String path = "/mcp";
  private String session = "";

  HttpConnection(int port, Era era) throws IOException {
    this(port, era, Homes.key());
  }

  HttpConnection(int port, Era era, String bearer) throws IOException {
    this.era = era;
    this.channel = SocketChannel.open(Loopback.address(port));
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    this.commonHeaders =
        " HTTP/1.1\r\nHost: "
            + Loopback.HOST
            + ":"
            + port
            + "\r\nAuthorization: Bearer "
            + bearer
            + "\r\nAccept: application/json, text/event-stream\r\nMCP-Protocol-Version: "
            + era.version;
  }

  /** Goes through the handshake, if this era has one. */
  void openSession() throws IOException {
    if (era == Era.MODERN) {
      return;
    }
    write("POST", "", Era.initialize());
    Client.requireInitialized(awaitAnswer());
    session = response.header("Mcp-Session-Id");
    write("POST", "", Era.INITIALIZED);
    awaitMessages();
    requireSuccess();
  }

  void joinSessionOf(HttpConnection other) {
    session = other.session;
  }

  void endSession() throws IOException {
    if (!session.isEmpty()) {
      write("DELETE", "", "");
      awaitMessages();
      requireSuccess();
    }
  }

  void send(Call call) throws IOException {
    post(call.kind().method, call.tool(), call.request(era));
  }

  @Override
  public List<String> exchange(Request request) throws IOException {
    post(request.method(), request.name(), request.message(era));
    return awaitMessages();
  }

  /** Sends a request to another path, where later ones go too. */
  void send(String verb, String otherPath, String body) throws IOException {
    path = otherPath;
    write(verb, "", body);
  }

  /** Asks for the stream on which this era announces changes to the list of tools. */
  void listen() throws IOException {
    if (era == Era.LEGACY) {
      write("GET", "", "");
    } else {
      String method = "subscriptions/listen";
      post(method, "", era.request(1, method, "\"notifications\":{\"toolsListChanged\":true}"));
    }
  }

  boolean isStreaming() {
    return response.hasHead() && response.header("Content-Type").startsWith("text/event-stream");
  }

  /** Reads once and passes on each whole message. Returns whether the response has ended. */
  boolean read(Consumer<Slice> messages) throws IOException {
    if (!response.fill(channel)) {
      throw new Failure("the gateway closed a connection that was in use");
    }
    boolean ended = response.advance();
    Buffer body = response.body();
    if (isStreaming()) {
      // Every contender writes a message as one data line.
      for (Slice line = body.takeLine(); line != null; line = body.takeLine()) {
        if (line.startsWith(DATA) && line.length() > DATA.length + 1) {
          messages.accept(line.after(DATA.length));
        }
      }
    } else if (ended && response.header("Content-Type").startsWith("application/json")) {
      messages.accept(body.takeAll());
    }
    return ended;
  }

  /** Waits for the response to end, and returns its last message. */
  Json awaitAnswer() throws IOException {
    List<String> messages = awaitMessages();
    if (messages.isEmpty()) {
      throw new Failure("no answer in " + status());
    }
    return Json.of(messages.get(messages.size() - 1));
  }

  String status() {
    return response.hasHead() ? response.startLine() : "no response";
  }

  SelectionKey register(Selector selector, Object attachment) throws IOException {
    return channel.register(selector, SelectionKey.OP_READ, attachment);
  }

  List<String> awaitMessages() throws IOException {
    List<String> messages = new ArrayList<>();
    readInto(messages, () -> false);
    return messages;
  }

  /** Reads until the response ends, or there is enough. */
  void readInto(List<String> messages, BooleanSupplier enough) throws IOException {
    Wait.on(
        channel,
        SelectionKey.OP_READ,
        () -> read(message -> messages.add(message.text())) || enough.getAsBoolean());
  }

  void requireSuccess() {
    if (!status().startsWith("HTTP/1.1 2")) {
      throw new Failure("a request was answered with " + status());
    }
  }

  private void post(String method, String name, String body) throws IOException {
    String routing =
        era == Era.LEGACY
            ? ""
            : "\r\nMcp-Method: " + method + (name.isEmpty() ? "" : "\r\nMcp-Name: " + name);
    write("POST", routing, body);
  }

  private void write(String verb, String headers, String body) throws IOException {
    response.next();
    output.append(
        verb
            + " "
            + path
            + commonHeaders
            + headers
            + (session.isEmpty() ? "" : "\r\nMcp-Session-Id: " + session)
            + (body.isEmpty()
                ? ""
                : "\r\nContent-Type: application/json\r\nContent-Length: " + body.length())
            + "\r\n\r\n"
            + body);
    if (!output.drain(channel)) {
      Wait.on(channel, SelectionKey.OP_WRITE, () -> output.drain(channel));
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
