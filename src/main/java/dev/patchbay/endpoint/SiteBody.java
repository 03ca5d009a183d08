package dev.patchbay.endpoint;

import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;

/** Reads the body of a request to a {@link Site}. It counts as buffered until the answer. */
final class SiteBody {
  private final HttpServerRequest request;
  private final int maxBytes;
  private final Buffers buffers;
  private final Chunks body;
  private final Promise<byte[]> whole = Promise.promise();
  private long held;
  private long movedAt = Sweep.now();

  SiteBody(HttpServerRequest request, int maxBytes, Buffers buffers) {
    this.request = request;
    this.maxBytes = maxBytes;
    this.buffers = buffers;
    this.body = new Chunks(maxBytes);
  }

  Future<byte[]> read(Vertx vertx, Duration patience) {
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (request.response().closed()) {
      return Future.failedFuture(cutOff());
    }
    if (length != null && Long.parseLong(length) > maxBytes) {
      return Future.failedFuture(tooLarge());
    }
    if (request.headers().contains(HttpHeaders.EXPECT)) {
      request.response().writeContinue();
    }
    long watch = vertx.setPeriodic(500, id -> cutOffIfStalled(patience));
    request.response().endHandler(answered -> release());
    request
        .handler(this::add)
        .exceptionHandler(failure -> whole.tryFail(cutOff()))
        .endHandler(end -> whole.tryComplete(body.take()))
        .resume();
    return whole.future().andThen(over -> vertx.cancelTimer(watch));
  }

  private void add(Buffer chunk) {
    if (whole.future().isComplete()) {
      return;
    }
    try {
      buffers.reserve(chunk.length());
      held += chunk.length();
      movedAt = Sweep.now();
      body.add(Framing.bytesOf(chunk));
      if (body.isOversized()) {
        throw tooLarge();
      }
    } catch (RpcException refusal) {
      body.take();
      whole.fail(refusal);
    }
  }

  private void cutOffIfStalled(Duration patience) {
    if (Sweep.now() - movedAt >= patience.toMillis()) {
      new ClientSocket(request).close();
      whole.tryFail(cutOff());
    }
  }

  private void release() {
    buffers.release(held);
    held = 0;
  }

  private RpcException tooLarge() {
    return RpcException.invalidRequest(
            "The request is larger than the limit of " + maxBytes + " bytes.")
        .status(413);
  }

  private static RpcException cutOff() {
    return RpcException.invalidRequest("The request was cut off.");
  }
}
