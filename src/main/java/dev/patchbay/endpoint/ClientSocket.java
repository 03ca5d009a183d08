package dev.patchbay.endpoint;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.HttpServerConnection;

/** The socket below a request, for dealing with a client that has stalled. */
record ClientSocket(HttpServerRequest request) {
  /** Changes whenever part of a large write has gone out. */
  long progress() {
    ChannelOutboundBuffer unsent = channel().channel().unsafe().outboundBuffer();
    return unsent == null ? 0 : unsent.currentProgress();
  }

  /** Vert.x would wait for what is queued to be read first, which is the very trouble. */
  void close() {
    var unused = channel().close();
  }

  private ChannelHandlerContext channel() {
    return ((HttpServerConnection) request.connection()).channelHandlerContext();
  }
}
