package dev.patchbay.upstream;

import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Message;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.netty.buffer.Unpooled;
import io.vertx.core.Future;
import io.vertx.core.http.UpgradeRejectedException;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketFrame;
import io.vertx.core.http.WebSocketFrameType;
import io.vertx.core.http.impl.websocket.WebSocketFrameImpl;

/** A WebSocket with one JSON-RPC message in each of its messages. */
final class WebSocketTransport implements Transport {
  private final Remote remote;
  private final int maxBytes;
  private final Listener listener;
  private final Chunks incoming;
  private Future<WebSocket> socket = Future.failedFuture("not opened");

  WebSocketTransport(Remote remote, int maxBytes, Listener listener) {
    this.remote = remote;
    this.maxBytes = maxBytes;
    this.listener = listener;
    this.incoming = new Chunks(maxBytes);
  }

  @Override
  public Future<Void> open() {
    // A frame is read whole. With some slack, one past the limit fails its call and not the socket.
    int maxFrameBytes = (int) Math.min(Integer.MAX_VALUE, maxBytes + 64L * 1024 * 1024);
    socket = remote.openWebSocket(maxFrameBytes).recover(this::refused).onSuccess(this::attach);
    return socket.mapEmpty();
  }

  private Future<WebSocket> refused(Throwable failure) {
    return failure instanceof UpgradeRejectedException rejected
        ? Future.failedFuture(new HttpRefusal(rejected.getStatus(), Fields.EMPTY).toFailure(false))
        : remote.unreachable(failure);
  }

  private void attach(WebSocket opened) {
    opened
        .frameHandler(this::frame)
        .exceptionHandler(failure -> listener.closed(ServerFailure.lost(failure)))
        .closeHandler(
            end -> listener.closed(new ServerFailure(Kind.LOST, "closed its WebSocket.")));
  }

  private void frame(WebSocketFrame frame) {
    if (frame.isText() || frame.isBinary() || frame.isContinuation()) {
      incoming.add(Framing.bytesOf(frame.binaryData()));
      if (frame.isFinal()) {
        incoming.end(
            message -> listener.received(message, SHARED_STREAM),
            ends -> listener.oversized(ends, SHARED_STREAM));
      }
    }
  }

  /** The public way to a text frame goes through a String. */
  @Override
  public Future<Void> send(Message message) {
    return socket.compose(
        opened ->
            opened.writeFrame(
                new WebSocketFrameImpl(
                    WebSocketFrameType.TEXT,
                    Unpooled.wrappedBuffer(message.json().toBytes()),
                    true)));
  }

  @Override
  public Future<Void> close() {
    socket.onSuccess(WebSocket::close);
    return Future.succeededFuture();
  }
}
