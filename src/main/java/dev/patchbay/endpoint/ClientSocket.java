package dev.patchbay.endpoint;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.HttpServerConnection;

/** The socket below a request, for what Vert.x gives no control over. */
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

  /** A burst of small writes then leaves in one system call, at the end of the loop's turn. */
  void gatherWrites() {
    ChannelHandlerContext vertx = channel();
    if (!vertx.isRemoved() && vertx.pipeline().get(FlushConsolidationHandler.class) == null) {
      int mostWrites = FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES;
      vertx
          .pipeline()
          .addBefore(vertx.name(), null, new FlushConsolidationHandler(mostWrites, true));
    }
  }

  private ChannelHandlerContext channel() {
    return ((HttpServerConnection) request.connection()).channelHandlerContext();
  }
}
