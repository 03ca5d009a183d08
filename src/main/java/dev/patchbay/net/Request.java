package dev.patchbay.net;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import org.jspecify.annotations.Nullable;

/** An HTTP request that has a connection and has not been sent. It must be sent or aborted. */
public final class Request {
  private final SocketPool pool;
  private final HttpSocket socket;
  private final String target;
  private final MultiMap headers;
  private @Nullable Future<Response> response;

  Request(SocketPool pool, HttpSocket socket, String target, MultiMap headers) {
    this.pool = pool;
    this.socket = socket;
    this.target = target;
    this.headers = headers;
  }

  public MultiMap headers() {
    return headers;
  }

  /** Takes the body over. */
  public Future<Response> send(HttpMethod method, ByteBuf body) {
    if (body.isReadable()) {
      headers.set(HttpHeaderNames.CONTENT_LENGTH, Integer.toString(body.readableBytes()));
    }
    // Vert.x's headers are Netty's too, which spares a copy.
    response =
        socket.send(
            new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                method,
                target,
                body,
                (HttpHeaders) headers,
                EmptyHttpHeaders.INSTANCE));
    return response;
  }

  public void abort() {
    if (response == null) {
      pool.release(socket);
    } else {
      socket.abort(response);
    }
  }
}
