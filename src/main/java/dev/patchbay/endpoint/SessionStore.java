package dev.patchbay.endpoint;

import io.vertx.core.Future;
import java.util.List;
import java.util.function.Consumer;

/** Keeps sessions' facts for other nodes, and for a later start. It is asked on the event loop. */
public interface SessionStore {
  /** A bridge's. What it does not hold in memory has ended. */
  SessionStore NONE = new SessionStore() {};

  default Future<List<Fact>> load(String session) {
    return Future.succeededFuture(List.of(new Fact(session, Fact.ENDED, Fact.YES, 0)));
  }

  /** Ends with the first attempt. If that fails there are more, until the fact is stored. */
  default Future<Void> save(Fact fact) {
    return Future.succeededFuture();
  }

  /** Gives the listener each fact that any process stores from now on. */
  default void follow(Consumer<Fact> listener) {}
}
