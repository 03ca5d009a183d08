package dev.patchbay.upstream;

import dev.patchbay.config.Limits;
import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Message;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.netty.buffer.ByteBuf;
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
  private final WriteQueue queue;
  private final Listener listener;
  private final Chunks incoming;
  private Future<WebSocket> socket = Future.failedFuture("not opened");

  WebSocketTransport(Remote remote, Limits limits, Listener listener) {
    this.remote = remote;
    this.maxBytes = limits.maxMessageBytes();
    this.queue = new WriteQueue(limits);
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
    if (!(failure instanceof UpgradeRejectedException rejected)) {
      return remote.unreachable(failure);
    }
    int status = rejected.getStatus();
    String noUpgrade =
        "answered HTTP "
            + status
            + " in place of a WebSocket. Check the URL's path, or try http:// or https://.";
    return Future.failedFuture(
        status == 401 || status == 403
            ? new HttpRefusal(status, Fields.EMPTY).toFailure(false)
            : new ServerFailure(Kind.FAILED, noUpgrade));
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
      ByteBuf bytes = Framing.bytesOf(frame.binaryData());
      if (frame.isFinal() && incoming.isEmpty() && canBeTakenOver(bytes)) {
        listener.received(bytes.array(), SHARED_STREAM);
        return;
      }
      incoming.add(bytes);
      if (frame.isFinal()) {
        incoming.end(
            message -> listener.received(message, SHARED_STREAM),
            ends -> listener.oversized(ends, SHARED_STREAM));
      }
    }
  }

  /** Vert.x gives a frame an array of its own. To copy a large one would cost a full collection. */
  private boolean canBeTakenOver(ByteBuf bytes) {
    int size = bytes.readableBytes();
    return size <= maxBytes && bytes.hasArray() && bytes.array().length == size;
  }

  /** The public way to a text frame goes through a String. */
  @Override
  public Future<Void> send(Message message) {
    // Netty masks its own buffers a word at a time, and a wrapped array by the byte.
    ByteBuf text = Unpooled.buffer(message.json().size());
    message.json().writeTo(text);
    return queue.add(
        text.readableBytes(),
        () ->
            socket.compose(
                open ->
                    open.writeFrame(new WebSocketFrameImpl(WebSocketFrameType.TEXT, text, true))));
  }

  @Override
  public Future<Void> close() {
    socket.onSuccess(WebSocket::close);
    return Future.succeededFuture();
  }
}
