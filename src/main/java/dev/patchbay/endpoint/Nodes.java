package dev.patchbay.endpoint;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.util.UUID;

/**
 * Leads a follow-up request to the node that holds what it is about. The defaults are one node's.
 */
public interface Nodes {

  /** An id that cannot be guessed, fits a URL, and names this node. For any thread. */
  default String newId() {
    return UUID.randomUUID().toString();
  }

  /** How much of a rate limit this node allows. On the event loop. */
  default int shareOf(int limit) {
    return limit;
  }

  /** Whether the id names another node, running or not. For any thread, and any text. */
  default boolean isElsewhere(String id) {
    return false;
  }

  /**
   * Has the node that the id names serve the request as if it had come there, and relays the
   * response, which is a 502 if that node is gone. Call it on the event loop, for an id that {@link
   * #isElsewhere}, once the body has been read.
   */
  default void forward(String id, HttpServerRequest request, Buffer body) {
    throw new IllegalArgumentException("There is no other node.");
  }
}
