package dev.patchbay.net;

import dev.patchbay.io.Sweep;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.net.NetSocket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.function.Supplier;

/**
 * The kept-alive connections to one origin. The one used last is used next, so the rest age out.
 */
final class SocketPool {
  private static final int MAX_SOCKETS = 4096;

  /** Under the five seconds after which common servers close, which could lose a request. */
  private static final long KEEP_ALIVE_MILLIS = 4000;

  private static final long SWEEP_MILLIS = 250;

  private final ContextInternal loop;
  private final Supplier<Future<NetSocket>> connect;
  private final Deque<HttpSocket> idle = new ArrayDeque<>();
  private final Queue<Promise<HttpSocket>> waiting = new ArrayDeque<>();
  private final Sweep expiry;
  private int sockets;

  SocketPool(Vertx vertx, Supplier<Future<NetSocket>> connect) {
    this.loop = (ContextInternal) vertx.getOrCreateContext();
    this.connect = connect;
    this.expiry = new Sweep(vertx, SWEEP_MILLIS, this::closeExpired);
  }

  Future<HttpSocket> acquire() {
    for (HttpSocket socket = idle.pollFirst(); socket != null; socket = idle.pollFirst()) {
      if (socket.isOpen()) {
        return Future.succeededFuture(socket);
      }
    }
    if (sockets == MAX_SOCKETS) {
      Promise<HttpSocket> turn = Promise.promise();
      waiting.add(turn);
      return turn.future();
    }
    sockets++;
    return connect
        .get()
        .map(socket -> new HttpSocket(this, loop, socket))
        .onFailure(failure -> vacate());
  }

  void release(HttpSocket socket) {
    socket.idleSince = Sweep.now();
    idle.addFirst(socket);
    expiry.arm();
    serveWaiting();
  }

  void closed(HttpSocket socket) {
    idle.removeLastOccurrence(socket);
    vacate();
  }

  private void vacate() {
    sockets--;
    serveWaiting();
  }

  /** On a later turn of the loop, so that a long queue is not worked off on one stack. */
  private void serveWaiting() {
    Promise<HttpSocket> next = waiting.poll();
    if (next != null) {
      loop.runOnContext(now -> acquire().onComplete(next));
    }
  }

  private boolean closeExpired() {
    long expired = Sweep.now() - KEEP_ALIVE_MILLIS;
    while (!idle.isEmpty() && idle.getLast().idleSince <= expired) {
      idle.removeLast().close();
    }
    return !idle.isEmpty();
  }
}
