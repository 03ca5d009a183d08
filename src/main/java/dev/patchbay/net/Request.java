package dev.patchbay.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.impl.headers.Http1xHeaders;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An HTTP request that has a connection and has not been sent. It must be sent or aborted. */
public final class Request {
  private static final int USUAL_HEAD_BYTES = 512;

  private final SocketPool pool;
  private final HttpSocket socket;
  private final String target;
  private final Http1xHeaders headers = Http1xHeaders.httpHeaders();
  private @Nullable Future<Response> response;

  Request(SocketPool pool, HttpSocket socket, String target) {
    this.pool = pool;
    this.socket = socket;
    this.target = target;
  }

  /** These refuse a name or value that would break the head. */
  public MultiMap headers() {
    return headers;
  }

  /** Head and body share one buffer, which the kernel takes faster than two. */
  public Future<Response> send(HttpMethod method, int bodyBytes, Consumer<ByteBuf> body) {
    if (bodyBytes > 0 || method.equals(HttpMethod.POST)) {
      headers.add(
          (CharSequence) HttpHeaderNames.CONTENT_LENGTH,
          (CharSequence) Integer.toString(bodyBytes));
    }
    ByteBuf out = ByteBufAllocator.DEFAULT.directBuffer(USUAL_HEAD_BYTES + bodyBytes);
    ByteBufUtil.writeAscii(out, method.asciiName());
    ByteBufUtil.writeAscii(out.writeByte(' '), target);
    ByteBufUtil.writeAscii(out, " HTTP/1.1\r\n");
    headers.encode(out, false);
    body.accept(out.writeByte('\r').writeByte('\n'));
    response = socket.send(out);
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
