package dev.patchbay.endpoint;

import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;

/** Reads the body of a request to a {@link Site}. */
public final class Bodies {
  private Bodies() {}

  /**
   * Call on the event loop, for a request that is paused. It fails as soon as the limit is passed.
   */
  public static Future<byte[]> read(HttpServerRequest request, int maxBytes) {
    RpcException tooLarge =
        RpcException.invalidRequest(
                "The request is larger than the limit of " + maxBytes + " bytes.")
            .status(413);
    RpcException cutOff = RpcException.invalidRequest("The request was cut off.");
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (request.response().closed() || (length != null && Long.parseLong(length) > maxBytes)) {
      return Future.failedFuture(request.response().closed() ? cutOff : tooLarge);
    }
    if (request.headers().contains(HttpHeaders.EXPECT)) {
      request.response().writeContinue();
    }
    Promise<byte[]> whole = Promise.promise();
    Chunks body = new Chunks(maxBytes);
    request
        .handler(
            chunk -> {
              body.add(Framing.bytesOf(chunk));
              if (body.isOversized()) {
                whole.tryFail(tooLarge);
              }
            })
        .exceptionHandler(failure -> whole.tryFail(cutOff))
        .endHandler(end -> whole.tryComplete(body.take()))
        .resume();
    return whole.future();
  }
}
