package dev.patchbay.bench;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** A client of the mock's WebSocket, which shows what the gateway's own connection must cost. */
final class WebSocketLink implements Link {
  private final SocketChannel channel;
  private final Era era;
  private final Buffer input = new Buffer();
  private final Buffer output = new Buffer();

  WebSocketLink(int port, Era era) throws IOException {
    this.era = era;
    channel = SocketChannel.open(Loopback.address(port));
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    output.append("GET /mcp HTTP/1.1\r\nSec-WebSocket-Key: bench\r\n\r\n").drain(channel);
    HttpReader upgrade = new HttpReader();
    Wait.on(channel, SelectionKey.OP_READ, () -> !upgrade.fill(channel) || upgrade.advance());
  }

  @Override
  public List<String> exchange(Request request) throws IOException {
    WebSocketFrames.append(output, request.message(era), true);
    if (!output.drain(channel)) {
      Wait.on(channel, SelectionKey.OP_WRITE, () -> output.drain(channel));
    }
    List<String> messages = new ArrayList<>();
    Wait.on(channel, SelectionKey.OP_READ, () -> readsAnswer(messages));
    return messages;
  }

  private boolean readsAnswer(List<String> messages) throws IOException {
    if (!input.fill(channel)) {
      throw new Failure("the mock closed its WebSocket");
    }
    for (String message = WebSocketFrames.take(input);
        message != null;
        message = WebSocketFrames.take(input)) {
      messages.add(message);
      if (Link.isAnswer(message)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
