package dev.patchbay.io;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.IoEvent;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.FileDescriptor;
import io.vertx.core.Context;
import java.io.IOException;

/** Reads a pipe on the event loop, one chunk a turn, so that a flood cannot starve the others. */
final class EpollPipeReader extends EpollPipe {
  private static final int CHUNK_BYTES = 64 * 1024;

  private final PipeListener listener;

  EpollPipeReader(Context context, FileDescriptor descriptor, PipeListener listener) {
    super(context, descriptor);
    this.listener = listener;
  }

  void start() {
    pollFor(EpollIoOps.EPOLLIN);
  }

  @Override
  public void handle(IoRegistration registration, IoEvent event) {
    context.dispatch(this::read);
  }

  private void read() {
    ByteBuf chunk = ByteBufAllocator.DEFAULT.directBuffer(CHUNK_BYTES);
    try {
      int count = fd().read(chunk.nioBuffer(0, CHUNK_BYTES), 0, CHUNK_BYTES);
      if (count < 0) {
        end();
      } else if (count > 0) {
        listener.onChunk().accept(chunk.writerIndex(count));
      }
    } catch (IOException e) {
      end();
    } finally {
      chunk.release();
    }
  }

  private void end() {
    close();
    listener.onEnd().run();
  }
}
