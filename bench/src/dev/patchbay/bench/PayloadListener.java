package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Serves a {@link PayloadServer} over Streamable HTTP, HTTP+SSE and WebSocket, with a thread for
 * each connection, and prints the port that it got.
 */
final class PayloadListener {
  private static final String STREAM =
      "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
  private static final String WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

  private final PayloadServer server;
  private final Map<String, Connection> streamsByEndpoint = new ConcurrentHashMap<>();

  PayloadListener(PayloadServer server) {
    this.server = server;
  }

  void serve() throws IOException {
    try (ServerSocketChannel listener = ServerSocketChannel.open().bind(Loopback.address(0))) {
      System.out.println(listener.socket().getLocalPort());
      while (true) {
        SocketChannel channel =
            listener.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
        new Thread(new Connection(channel)).start();
      }
    }
  }

  private final class Connection implements Runnable {
    private final SocketChannel channel;
    private final HttpReader request = new HttpReader();
    private final Buffer replies = new Buffer();
    private final Buffer output = new Buffer();

    Connection(SocketChannel channel) {
      this.channel = channel;
    }

    @Override
    public void run() {
      try (channel) {
        while (request.fill(channel)) {
          for (; request.advance(); request.next()) {
            respond(request.startLine().split(" ", 3));
          }
        }
      } catch (IOException | NoSuchAlgorithmException e) {
        System.err.println("a connection ended: " + e);
      }
    }

    private void respond(String[] verbAndPath) throws IOException, NoSuchAlgorithmException {
      boolean isPost = verbAndPath[0].equals("POST");
      String path = verbAndPath[1];
      if (!request.header("Sec-WebSocket-Key").isEmpty()) {
        upgrade();
        serveFrames();
      } else if (isPost && path.equals("/mcp")) {
        answerInPlace(answer(request.body().takeAll()));
      } else if (isPost && streamsByEndpoint.containsKey(path)) {
        List<String> messages = answer(request.body().takeAll());
        send("202 Accepted", "");
        streamsByEndpoint.get(path).sendEvents("", "message", messages, "");
      } else if (!isPost && path.equals("/sse")) {
        String endpoint = "/messages/" + channel.socket().getPort();
        streamsByEndpoint.put(endpoint, this);
        sendEvents(STREAM, "endpoint", List.of(endpoint), "");
      } else {
        send("405 Method Not Allowed", "");
      }
    }

    private List<String> answer(Slice message) {
      List<String> messages = new ArrayList<>();
      if (server.answer(message, replies) != MockServer.Outcome.NOTHING) {
        for (Slice line = replies.append("\n").takeLine();
            line != null;
            line = replies.takeLine()) {
          messages.add(line.text());
        }
      }
      return messages;
    }

    private void answerInPlace(List<String> messages) throws IOException {
      switch (messages.size()) {
        case 0 -> send("202 Accepted", "");
        case 1 -> send("200 OK\r\nContent-Type: application/json", messages.get(0));
        default -> sendEvents(STREAM, "message", messages, "0\r\n\r\n");
      }
    }

    private void send(String statusAndHeaders, String body) throws IOException {
      output.append(
          "HTTP/1.1 " + statusAndHeaders + "\r\nContent-Length: " + body.length() + "\r\n\r\n");
      output.append(body).drain(channel);
    }

    private synchronized void sendEvents(
        String head, String type, List<String> messages, String tail) throws IOException {
      output.append(head);
      String before = "event: " + type + "\ndata: ";
      for (String message : messages) {
        output.append(
            Integer.toHexString(before.length() + message.length() + 2) + "\r\n" + before);
        output.append(message).append("\n\n\r\n");
      }
      output.append(tail).drain(channel);
    }

    private void upgrade() throws IOException, NoSuchAlgorithmException {
      byte[] key = (request.header("Sec-WebSocket-Key") + WEBSOCKET_GUID).getBytes(ISO_8859_1);
      String proof =
          Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-1").digest(key));
      output.append(
          "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n");
      output.append("Sec-WebSocket-Protocol: mcp\r\nSec-WebSocket-Accept: " + proof + "\r\n\r\n");
      output.drain(channel);
    }

    private void serveFrames() throws IOException {
      Buffer input = new Buffer();
      Buffer text = new Buffer();
      while (input.fill(channel)) {
        for (String message = WebSocketFrames.take(input);
            message != null;
            message = WebSocketFrames.take(input)) {
          if (message.isEmpty()) {
            channel.shutdownOutput();
            return;
          }
          answer(text.append(message).takeAll())
              .forEach(reply -> WebSocketFrames.append(output, reply, false));
        }
        output.drain(channel);
      }
    }
  }
}
