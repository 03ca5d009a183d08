package dev.patchbay.io;

import io.netty.channel.SingleThreadEventLoop;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;

/**
 * Keeps the event loop polling for a moment instead of sleeping. A quick server answers in less
 * time than it takes to put a core to sleep and wake it, so this more than halves a lone call.
 */
public final class BusyPoll {
  private static final long NANOS = 100_000;
  private static final boolean HAS_SPARE_CORE = Runtime.getRuntime().availableProcessors() > 1;

  private final SingleThreadEventLoop loop;
  private long until;
  private boolean polling;

  public BusyPoll(Context context) {
    this.loop = (SingleThreadEventLoop) ((ContextInternal) context).nettyEventLoop();
  }

  public void expectAnswer() {
    until = System.nanoTime() + NANOS;
    if (!polling && HAS_SPARE_CORE) {
      polling = true;
      stayAwake();
    }
  }

  /**
   * The loop does not sleep while a task waits. Queued after a turn, the task leaves room for I/O.
   */
  private void stayAwake() {
    loop.execute(() -> loop.executeAfterEventLoopIteration(this::afterTurn));
  }

  private void afterTurn() {
    polling = System.nanoTime() < until;
    if (polling) {
      giveWay();
      stayAwake();
    }
  }

  /** The server that is being waited for may need this very core. */
  @SuppressWarnings("ThreadPriorityCheck")
  private static void giveWay() {
    Thread.yield();
  }
}
