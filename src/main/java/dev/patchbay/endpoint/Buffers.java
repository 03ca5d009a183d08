package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Bounds the bytes held for clients: their requests, and the answers that they have not read. A
 * server is never paused for a slow client, since it is shared. That client is cut off instead.
 */
final class Buffers {
  private static final Logger LOG = LoggerFactory.getLogger(Buffers.class);
  private static final long SWEEP_MILLIS = 250;

  private final Gateway gateway;
  private final Sweep stalls;

  /** The one that has been stuck longest comes first. */
  private final Set<Backlog> waiting = new LinkedHashSet<>();

  private long used;

  Buffers(Gateway gateway) {
    this.gateway = gateway;
    this.stalls = new Sweep(gateway.vertx(), SWEEP_MILLIS, this::cutOffStalled);
  }

  /** Makes room for a request, or refuses it. */
  void reserve(long bytes) {
    long max = gateway.limits().maxBufferedBytes();
    if (used + bytes > max) {
      makeRoom(bytes);
    }
    if (used + bytes > max) {
      throw RpcException.limitReached(
          503, 1, "The limit of " + max + " buffered bytes (limits.maxBufferedBytes) is reached.");
    }
    used += bytes;
  }

  void release(long bytes) {
    used -= bytes;
  }

  /** Spares those that are reading: only a client stuck for a whole sweep is holding things up. */
  private void makeRoom(long bytes) {
    long max = gateway.limits().maxBufferedBytes();
    for (Backlog backlog : List.copyOf(waiting)) {
      long patience = backlog.shared ? SWEEP_MILLIS : gateway.limits().stalledClient().toMillis();
      if (used + bytes > max && (backlog.isStuckFor(patience) || used > 2 * max)) {
        backlog.cutOff("limits.maxBufferedBytes");
      }
    }
  }

  private boolean cutOffStalled() {
    makeRoom(0);
    long patience = gateway.limits().stalledClient().toMillis();
    for (Backlog backlog : List.copyOf(waiting)) {
      if (backlog.shared && backlog.isStuckFor(patience)) {
        backlog.cutOff("limits.stalledClientSeconds");
      }
    }
    return !waiting.isEmpty();
  }

  /** Succeeds when every client has been sent all that is held for it. */
  Future<Void> flushed() {
    return waiting.isEmpty()
        ? Future.succeededFuture()
        : gateway.vertx().timer(10).compose(later -> flushed());
  }

  /** What one client has not read yet. */
  final class Backlog {
    private final boolean shared;
    private final LongSupplier progress;
    private final Runnable disconnect;
    private long bytes;
    private long movedAt;
    private long lastProgress;
    private boolean gone;

    /**
     * A client that has the gateway to itself hurts nobody by stalling, and may take its time.
     *
     * @param progress changes whenever part of a large write has gone out
     */
    Backlog(boolean shared, LongSupplier progress, Runnable disconnect) {
      this.progress = progress;
      this.shared = shared;
      this.disconnect = disconnect;
    }

    void track(Future<Void> write, int size) {
      if (write.isComplete() || gone) {
        return;
      }
      if (waiting.add(this)) {
        movedAt = Sweep.now();
        stalls.arm();
      }
      bytes += size;
      used += size;
      write.onComplete((done, failure) -> written(size));
      if (used > gateway.limits().maxBufferedBytes()) {
        makeRoom(0);
      }
    }

    private boolean isStuckFor(long millis) {
      long now = progress.getAsLong();
      movedAt = now == lastProgress ? movedAt : Sweep.now();
      lastProgress = now;
      return Sweep.now() - movedAt >= millis;
    }

    private void written(int size) {
      if (gone) {
        return;
      }
      bytes -= size;
      used -= size;
      waiting.remove(this);
      if (bytes > 0) {
        movedAt = Sweep.now();
        waiting.add(this);
      }
    }

    private void cutOff(String limit) {
      if (waiting.remove(this)) {
        LOG.warn("Cut off a client that left {} bytes unread ({})", bytes, limit);
        gone = true;
        used -= bytes;
        disconnect.run();
      }
    }
  }
}
