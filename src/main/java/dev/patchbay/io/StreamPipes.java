package dev.patchbay.io;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Joins blocking streams to the event loop, with a thread for each. */
public final class StreamPipes {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final int CHUNKS_AHEAD = 16;

  private StreamPipes() {}

  public static void read(Context loop, String name, InputStream in, PipeListener listener) {
    daemon(name, () -> pump(loop, in, listener)).start();
  }

  public static PipeWriter writer(Context loop, String name, OutputStream out) {
    return new Writer(loop, name, out);
  }

  public static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }

  private static void pump(Context loop, InputStream in, PipeListener listener) {
    Semaphore room = new Semaphore(CHUNKS_AHEAD);
    byte[] buffer = new byte[CHUNK_BYTES];
    try (in) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        // Netty searches its own buffers a word at a time, and a wrapped array by the byte.
        ByteBuf chunk = Unpooled.buffer(count).writeBytes(buffer, 0, count);
        room.acquireUninterruptibly();
        loop.runOnContext(
            now -> {
              room.release();
              listener.onChunk().accept(chunk);
            });
      }
    } catch (IOException e) {
      // A broken pipe has ended like any other.
    }
    loop.runOnContext(now -> listener.onEnd().run());
  }

  /** Hands the thread one batch at a time, so a busy pipe costs few wake-ups and system calls. */
  private static final class Writer implements PipeWriter {
    private final Context loop;
    private final OutputStream out;
    private final ExecutorService thread;
    private List<ByteBuf> batch = new ArrayList<>();
    private Promise<Void> batchWritten = Promise.promise();
    private boolean busy;
    private boolean closing;

    Writer(Context loop, String name, OutputStream out) {
      this.loop = loop;
      this.out = new BufferedOutputStream(out, CHUNK_BYTES);
      this.thread = Executors.newSingleThreadExecutor(task -> daemon(name, task));
    }

    @Override
    public Future<Void> write(ByteBuf bytes) {
      if (closing) {
        bytes.release();
        return Future.failedFuture("the pipe is closed");
      }
      batch.add(bytes);
      return schedule();
    }

    @Override
    public Future<Void> close() {
      if (thread.isShutdown()) {
        return Future.succeededFuture();
      }
      closing = true;
      return schedule().otherwiseEmpty();
    }

    private Future<Void> schedule() {
      if (!busy) {
        busy = true;
        loop.runOnContext(now -> handOver());
      }
      return batchWritten.future();
    }

    private void handOver() {
      List<ByteBuf> buffers = batch;
      Promise<Void> written = batchWritten;
      boolean last = closing;
      batch = new ArrayList<>();
      batchWritten = Promise.promise();
      thread.execute(
          () -> {
            IOException failure = writeAll(buffers, last);
            loop.runOnContext(now -> finished(buffers, written, failure));
          });
      if (last) {
        thread.shutdown();
      }
    }

    private @Nullable IOException writeAll(List<ByteBuf> buffers, boolean last) {
      try (OutputStream closed = last ? out : null) {
        for (ByteBuf buffer : buffers) {
          buffer.readBytes(out, buffer.readableBytes());
        }
        (closed == null ? out : closed).flush();
        return null;
      } catch (IOException e) {
        return e;
      }
    }

    private void finished(
        List<ByteBuf> buffers, Promise<Void> written, @Nullable IOException failure) {
      buffers.forEach(ByteBuf::release);
      written.complete(null, failure);
      busy = !thread.isShutdown() && (closing || !batch.isEmpty());
      if (busy) {
        handOver();
      }
    }
  }
}
