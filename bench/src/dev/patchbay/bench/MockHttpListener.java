package dev.patchbay.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** Serves the mock over Streamable HTTP from one thread, and prints the port that it got. */
final class MockHttpListener {
  private record Connection(SocketChannel channel, HttpReader request, Buffer output) {}

  private static final String JSON = "\r\nContent-Type: application/json";

  private final MockServer server;
  private final Buffer reply = new Buffer();
  private long sessions;

  MockHttpListener(MockServer server) {
    this.server = server;
  }

  void serve() throws IOException {
    try (Selector selector = Selector.open();
        ServerSocketChannel listener = ServerSocketChannel.open()) {
      listener.bind(Loopback.address(0), 1024).configureBlocking(false);
      listener.register(selector, SelectionKey.OP_ACCEPT);
      System.out.println(listener.socket().getLocalPort());
      while (true) {
        selector.select(key -> ready(key, listener));
      }
    }
  }

  private void ready(SelectionKey key, ServerSocketChannel listener) {
    try {
      if (!(key.attachment() instanceof Connection connection)) {
        accept(listener.accept(), key.selector());
      } else if (!exchange(key, connection)) {
        connection.channel().close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void accept(SocketChannel channel, Selector selector) throws IOException {
    if (channel != null) {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
      channel.register(
          selector, SelectionKey.OP_READ, new Connection(channel, new HttpReader(), new Buffer()));
    }
  }

  /** Answers all that has arrived in one write, and returns false once the client has gone. */
  private boolean exchange(SelectionKey key, Connection connection) {
    HttpReader request = connection.request();
    try {
      if (key.isReadable() && !request.fill(connection.channel())) {
        return false;
      }
      for (; request.advance(); request.next()) {
        String statusAndHeaders = respond(request);
        connection
            .output()
            .append(
                "HTTP/1.1 "
                    + statusAndHeaders
                    + "\r\nContent-Length: "
                    + reply.size()
                    + "\r\n\r\n");
        reply.moveTo(connection.output(), reply.size());
      }
      boolean drained = connection.output().drain(connection.channel());
      key.interestOps(drained ? SelectionKey.OP_READ : SelectionKey.OP_WRITE);
      return true;
    } catch (IOException reset) {
      return false;
    }
  }

  private String respond(HttpReader request) {
    if (!request.startLine().startsWith("POST ")) {
      return "405 Method Not Allowed\r\nAllow: POST";
    }
    return switch (server.answer(request.body().takeAll(), reply)) {
      case NOTHING -> "202 Accepted";
      case RESULT -> "200 OK" + JSON;
      case SESSION_OPENED -> "200 OK" + JSON + "\r\nMcp-Session-Id: mock-" + ++sessions;
      case UNKNOWN_METHOD -> (server.era() == Era.MODERN ? "404 Not Found" : "200 OK") + JSON;
    };
  }
}
