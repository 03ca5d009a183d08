package dev.patchbay.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.internal.net.NetSocketInternal;
import io.vertx.core.net.NetSocket;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP/1.1 connection, with one request at a time: Netty's decoder on a socket that Vert.x has
 * connected. Vert.x's own HTTP client would add a sixth to the cost of a relayed call.
 */
final class HttpSocket extends ChannelInboundHandlerAdapter {
  private static final int MAX_HEAD_AND_CHUNK_BYTES = 64 * 1024;

  private final SocketPool pool;
  private final ContextInternal loop;
  private final ChannelHandlerContext channel;
  private @Nullable ChannelFuture written;
  private @Nullable Promise<Response> awaited;
  private @Nullable Response response;
  long idleSince;

  HttpSocket(SocketPool pool, ContextInternal loop, NetSocket socket) {
    this.pool = pool;
    this.loop = loop;
    ChannelHandlerContext vertxHandler = ((NetSocketInternal) socket).channelHandlerContext();
    HttpDecoderConfig limits =
        new HttpDecoderConfig()
            .setMaxHeaderSize(MAX_HEAD_AND_CHUNK_BYTES)
            .setMaxChunkSize(MAX_HEAD_AND_CHUNK_BYTES);
    this.channel =
        vertxHandler
            .pipeline()
            .addBefore(vertxHandler.name(), null, new HttpResponseDecoder(limits))
            .addBefore(vertxHandler.name(), null, this)
            .context(this);
  }

  Future<Response> send(ByteBuf request) {
    Promise<Response> head = Promise.promise();
    awaited = head;
    written = channel.write(request);
    // At the end of the turn, so that a server is woken once for all of its requests.
    channel.executor().execute(channel::flush);
    if (!isOpen()) {
      fail(new IOException("the connection was closed"));
    }
    return head.future();
  }

  /** Closes the connection, if the request that was given this future is still on it. */
  void abort(Future<Response> head) {
    if (head.succeeded()) {
      head.result().abort();
    } else if (!head.isComplete()) {
      close();
    }
  }

  boolean isOpen() {
    return channel.channel().isActive();
  }

  void close() {
    var unused = channel.close();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object part) {
    try {
      loop.dispatch(part, this::read);
    } finally {
      ReferenceCountUtil.release(part);
    }
  }

  private void read(Object part) {
    if (!(part instanceof HttpObject decoded) || (awaited == null && response == null)) {
      fail(new IOException("it sent bytes that nothing had asked for"));
    } else if (decoded.decoderResult().isFailure()) {
      fail(new IOException("its response is cut short, or is not HTTP"));
    } else if (part instanceof HttpResponse head) {
      begin(head);
    } else if (part instanceof HttpContent chunk && response != null) {
      proceed(response, chunk);
    }
  }

  /** An interim response, such as 103, is passed over. */
  private void begin(HttpResponse head) {
    Promise<Response> waiting = awaited;
    if (waiting != null && head.status().code() >= 200) {
      awaited = null;
      response = new Response(this, head);
      waiting.complete(response);
    }
  }

  private void proceed(Response current, HttpContent chunk) {
    current.reader.accept(chunk.content());
    if (chunk instanceof LastHttpContent) {
      response = null;
      if (HttpUtil.isKeepAlive(current.head) && written != null && written.isSuccess()) {
        pool.release(this);
      } else {
        close();
      }
      current.ended.tryComplete();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    loop.dispatch(cause, this::fail);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    loop.dispatch(
        () -> {
          fail(new IOException("the connection was closed"));
          pool.closed(this);
        });
    context.fireChannelInactive();
  }

  private void fail(Throwable cause) {
    close();
    if (awaited != null) {
      awaited.tryFail(cause);
    } else if (response != null) {
      response.ended.tryFail(cause);
    }
  }
}
