package dev.patchbay.io;

import io.netty.buffer.ByteBuf;
import io.netty.channel.IoEvent;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.FileDescriptor;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;

/** Writes to a pipe from the event loop. All that one turn of the loop queues goes in one call. */
final class EpollPipeWriter extends EpollPipe {
  private static final int MAX_GATHERED = 256;

  private record Write(ByteBuf bytes, Promise<Void> done) {}

  private final Queue<Write> queue = new ArrayDeque<>();
  private final Promise<Void> closed = Promise.promise();
  private boolean flushDue;

  private boolean closing;

  EpollPipeWriter(Context context, FileDescriptor descriptor) {
    super(context, descriptor);
  }

  PipeWriter asWriter() {
    return new PipeWriter() {
      @Override
      public Future<Void> write(ByteBuf bytes) {
        Write write = new Write(bytes, Promise.promise());
        queue.add(write);
        scheduleFlush();
        return write.done.future();
      }

      @Override
      public Future<Void> close() {
        closing = true;
        scheduleFlush();
        return closed.future();
      }
    };
  }

  private void scheduleFlush() {
    if (!flushDue) {
      flushDue = true;
      context.runOnContext(now -> flush());
    }
  }

  @Override
  public void handle(IoRegistration registration, IoEvent event) {
    context.dispatch(this::flush);
  }

  private void flush() {
    try {
      while (!queue.isEmpty()) {
        if (!writeSome()) {
          pollFor(EpollIoOps.EPOLLOUT);
          return;
        }
      }
      stopPolling();
    } catch (IOException e) {
      closing = true;
      while (!queue.isEmpty()) {
        Write write = queue.remove();
        write.bytes.release();
        write.done.fail(e);
      }
    }
    flushDue = false;
    if (closing) {
      close();
      closed.tryComplete();
    }
  }

  /** False when the pipe is full. */
  private boolean writeSome() throws IOException {
    if (!fd().isOpen()) {
      throw new IOException("the pipe is closed");
    }
    ByteBuffer[] buffers = new ByteBuffer[Math.min(queue.size(), MAX_GATHERED)];
    int count = 0;
    for (Write write : queue) {
      if (count == buffers.length) {
        break;
      }
      buffers[count++] = write.bytes.nioBuffer();
    }
    long written = fd().writev(buffers, 0, count, Integer.MAX_VALUE);
    for (long left = written; left > 0; ) {
      Write write = queue.element();
      int taken = (int) Math.min(left, write.bytes.readableBytes());
      left -= taken;
      if (!write.bytes.skipBytes(taken).isReadable()) {
        queue.remove().bytes.release();
        write.done.complete();
      }
    }
    return written > 0;
  }
}
