package dev.patchbay.upstream;

import dev.patchbay.config.Limits;
import dev.patchbay.io.Sweep;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import java.util.function.Supplier;

/** Bounds what waits to be read by a server on one stream, so that a stuck one holds little. */
final class WriteQueue {
  private static final long STUCK_MILLIS = 1000;

  private final Limits limits;
  private long unwrittenBytes;
  private long movedAt;

  WriteQueue(Limits limits) {
    this.limits = limits;
  }

  /** A write that fails is not reported here, but by the end of the stream, which says why. */
  Future<Void> add(int size, Supplier<Future<Void>> write) {
    if (unwrittenBytes > limits.maxBufferedBytes()
        || (unwrittenBytes > limits.maxMessageBytes() && Sweep.now() - movedAt > STUCK_MILLIS)) {
      return Future.failedFuture(
          new ServerFailure(Kind.FAILED, "is not reading its input, so the call was not sent."));
    }
    movedAt = unwrittenBytes == 0 ? Sweep.now() : movedAt;
    unwrittenBytes += size;
    write
        .get()
        .onComplete(
            (done, failure) -> {
              unwrittenBytes -= size;
              movedAt = unwrittenBytes == 0 ? movedAt : Sweep.now();
            });
    return Future.succeededFuture();
  }
}
