package dev.patchbay.upstream;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Message;
import io.netty.handler.codec.http.HttpMethod;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * POSTs that only get an acknowledgement. None may hold its connection to a hung server for ever.
 */
final class Posts {
  private static final long ACKNOWLEDGE_MILLIS = 10_000;

  private final Vertx vertx;
  private final Set<Cancellation> open = new HashSet<>();

  Posts(Vertx vertx) {
    this.vertx = vertx;
  }

  /** For a message that has no timeout of its own. */
  Future<Void> send(Remote remote, Message message, Consumer<MultiMap> headers, boolean inSession) {
    Cancellation abort = new Cancellation();
    Future<Void> sent = send(remote, message, headers, inSession, abort);
    Futures.atMost(vertx, ACKNOWLEDGE_MILLIS, sent)
        .onSuccess(
            waited -> {
              if (!sent.isComplete()) {
                abort.cancel("too slow");
              }
            });
    return sent;
  }

  Future<Void> send(
      Remote remote,
      Message message,
      Consumer<MultiMap> headers,
      boolean inSession,
      Cancellation abort) {
    open.add(abort);
    return remote
        .send(new Remote.Order(HttpMethod.POST, headers, message.json(), abort))
        .compose(HttpRefusal::read)
        .andThen((reply, failure) -> open.remove(abort))
        .compose(
            reply ->
                reply.status() < 300
                    ? Future.succeededFuture()
                    : Future.failedFuture(reply.toFailure(inSession)));
  }

  /** Gives the last ones, such as a cancellation, a moment to get through. */
  void close() {
    vertx.setTimer(1000, timer -> List.copyOf(open).forEach(abort -> abort.cancel("closed")));
  }
}
