package dev.patchbay.protocol;

import io.vertx.core.Future;
import java.util.Optional;
import java.util.UUID;

/**
 * Where a request is being served, among the nodes of a cluster. The defaults are for a request
 * that no other node could serve.
 */
public interface Placement {
  Placement HERE = new Placement() {};

  /** Whether the client's next request may come to another node. */
  default boolean isInCluster() {
    return false;
  }

  /** How much of a rate limit this node allows; 0 if another node has counted the request. */
  default int shareOf(int limit) {
    return limit;
  }

  /** An id that cannot be guessed, and leads back to this node. */
  default String newId() {
    return UUID.randomUUID().toString();
  }

  /** Throws {@link Elsewhere} if another node gave the id out. */
  default void requireNodeOf(String id) {}

  /** Throws {@link Elsewhere} if another node holds what the caller has to itself. */
  default void requireHomeOf(Caller caller) {}

  /** The server that linked the URI to the caller on another node, if one did. */
  default Future<Optional<String>> linkerOf(String uri, Caller caller) {
    return Future.succeededFuture(Optional.empty());
  }

  /** Has the other node run a call that no client's request stands for. Any other fails here. */
  default Future<Message> callAt(Elsewhere elsewhere, Message request, Caller caller) {
    return Future.failedFuture(elsewhere);
  }
}
