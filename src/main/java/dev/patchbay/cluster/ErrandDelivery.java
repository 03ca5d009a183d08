package dev.patchbay.cluster;

import dev.patchbay.endpoint.Replies;
import dev.patchbay.net.Request;
import dev.patchbay.net.Response;
import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.SseParser;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMethod;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;

/**
 * Posts an errand, and hands on what comes back: one JSON answer, a stream of events, or nothing.
 */
record ErrandDelivery(Json errand, MultiMap headers, Replies replies) implements Peer.Delivery {
  /** The other node has applied the limits. */
  private static final int MAX_BYTES = Integer.MAX_VALUE - 1024;

  @Override
  public Future<Response> send(Request request) {
    request.headers().addAll(headers);
    return request.send(HttpMethod.POST, errand.size(), errand::writeTo);
  }

  @Override
  public Future<Void> receive(Response response) {
    Chunks answer = new Chunks(MAX_BYTES);
    Future<Void> read;
    if (McpHeaders.EVENT_STREAM.contentEquals(response.header(HttpHeaders.CONTENT_TYPE))) {
      read =
          response.read(
              new SseParser(MAX_BYTES, (type, data) -> pass(data, answer), oversized -> {})::feed);
    } else {
      read = response.read(answer::add);
    }
    return read.andThen(
        ended -> {
          if (ended.succeeded() && answer.isEmpty()) {
            replies.drop();
          } else if (ended.succeeded()) {
            replies.finish(Json.parse(answer.take()), response.status());
          }
        });
  }

  private void pass(byte[] event, Chunks answer) {
    Json message = Json.parse(event);
    if (message.fields().has("method")) {
      replies.send(message);
    } else {
      answer.add(Unpooled.wrappedBuffer(event));
    }
  }

  @Override
  public void onAbandon(Runnable action) {
    replies.onDisconnect(action);
  }
}
