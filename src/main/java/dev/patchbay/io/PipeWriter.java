package dev.patchbay.io;

import io.netty.buffer.ByteBuf;
import io.vertx.core.Future;

/** The writing end of a pipe. It never blocks: what the reader has not taken yet is queued. */
public interface PipeWriter {
  /** Takes the buffer over. The future tells when the last of its bytes is in the pipe. */
  Future<Void> write(ByteBuf bytes);

  /** Closes the pipe behind what is queued. */
  Future<Void> close();
}
