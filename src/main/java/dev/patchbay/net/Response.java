package dev.patchbay.net;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An HTTP response whose head has arrived. Its body is dropped unless it is read at once. */
public final class Response {
  private final HttpSocket socket;
  final HttpResponse head;
  final Promise<Void> ended = Promise.promise();
  Consumer<ByteBuf> reader = chunk -> {};

  Response(HttpSocket socket, HttpResponse head) {
    this.socket = socket;
    this.head = head;
  }

  public int status() {
    return head.status().code();
  }

  public @Nullable String header(CharSequence name) {
    return head.headers().get(name);
  }

  /** As they came, each repeated one by itself. */
  public Iterable<Map.Entry<String, String>> headerLines() {
    return head.headers();
  }

  /** The length that the body will have, or -1 if that is not known. */
  public int length() {
    boolean isFixed =
        status() != 204 && status() != 304 && !HttpUtil.isTransferEncodingChunked(head);
    return isFixed ? (int) Math.min(Integer.MAX_VALUE, HttpUtil.getContentLength(head, -1L)) : -1;
  }

  /** By lower-case name, with the values of a repeated header joined by commas. */
  Map<String, String> headers() {
    Map<String, String> headers = new LinkedHashMap<>();
    head.headers()
        .forEach(
            header ->
                headers.merge(
                    header.getKey().toLowerCase(Locale.ROOT),
                    header.getValue(),
                    (first, next) -> first + ", " + next));
    return headers;
  }

  /** The reader must copy what it keeps. The future tells when and how the body ended. */
  public Future<Void> read(Consumer<ByteBuf> onChunk) {
    reader = onChunk;
    return ended.future();
  }

  /** Closes the connection, unless the body has ended. */
  public void abort() {
    if (!ended.future().isComplete()) {
      socket.close();
    }
  }
}
