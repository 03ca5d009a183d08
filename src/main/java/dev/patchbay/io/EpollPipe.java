package dev.patchbay.io;

import io.netty.channel.IoEventLoop;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.unix.FileDescriptor;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One end of a non-blocking pipe that the event loop polls along with its sockets. */
abstract class EpollPipe implements EpollIoHandle {
  final ContextInternal context;
  private final IoEventLoop loop;
  private final FileDescriptor descriptor;
  private @Nullable IoRegistration registration;

  EpollPipe(Context context, FileDescriptor descriptor) {
    this.context = (ContextInternal) context;
    this.loop = (IoEventLoop) this.context.nettyEventLoop();
    this.descriptor = descriptor;
  }

  @Override
  public final FileDescriptor fd() {
    return descriptor;
  }

  /** Must run on the event loop, where registering is immediate. */
  final void pollFor(EpollIoOps events) {
    if (registration == null) {
      registration = loop.register(this).getNow();
      registration.submit(events);
    }
  }

  final void stopPolling() {
    if (registration != null) {
      registration.cancel();
      registration = null;
    }
  }

  @Override
  public void close() {
    stopPolling();
    closeQuietly(descriptor);
  }

  static void closeQuietly(FileDescriptor descriptor) {
    try {
      descriptor.close();
    } catch (IOException e) {
      // The descriptor is gone either way.
    }
  }
}
