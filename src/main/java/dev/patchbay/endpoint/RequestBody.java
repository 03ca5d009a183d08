package dev.patchbay.endpoint;

import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Consumer;

/** Reads a POST's JSON within the limits, whatever its Content-Type claims. */
final class RequestBody {
  private final HttpReply reply;
  private final int maxBytes;
  private final Chunks body;
  private final Consumer<Json> onJson;
  private final Consumer<RuntimeException> onRefusal;
  private boolean refused;

  private RequestBody(
      HttpReply reply, int maxBytes, Consumer<Json> onJson, Consumer<RuntimeException> onRefusal) {
    this.onRefusal = onRefusal;
    this.reply = reply;
    this.maxBytes = maxBytes;
    this.body = new Chunks(maxBytes);
    this.onJson = onJson;
  }

  /** A refusal is sent at once. The rest is read and dropped, so that the client gets to see it. */
  static void read(
      HttpServerRequest request,
      HttpReply reply,
      int maxBytes,
      Consumer<Json> onJson,
      Consumer<RuntimeException> onRefusal) {
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (length != null && Long.parseLong(length) > maxBytes) {
      onRefusal.accept(RpcException.tooLarge(maxBytes));
      return;
    }
    if (request.headers().contains(HttpHeaders.EXPECT)) {
      request.response().writeContinue();
    }
    RequestBody reader = new RequestBody(reply, maxBytes, onJson, onRefusal);
    request.handler(reader::add).endHandler(end -> reader.end());
  }

  private void add(Buffer chunk) {
    if (refused) {
      return;
    }
    try {
      reply.hold(chunk.length());
      body.add(Framing.bytesOf(chunk));
      if (body.isOversized()) {
        throw RpcException.tooLarge(maxBytes);
      }
    } catch (RpcException e) {
      refused = true;
      body.take();
      onRefusal.accept(e);
    }
  }

  private void end() {
    try {
      if (!refused) {
        onJson.accept(Json.parseStrictly(body.take()));
      }
    } catch (RuntimeException e) {
      onRefusal.accept(e);
    }
  }
}
