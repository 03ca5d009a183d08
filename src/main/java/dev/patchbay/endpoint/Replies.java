package dev.patchbay.endpoint;

import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import org.jspecify.annotations.Nullable;

/** The way back to a client for one request: any number of events, then at most one answer. */
public interface Replies {
  /** False if this way cannot carry the event. */
  boolean send(Json event);

  /** The status counts on HTTP, and only if no event went before. */
  void finish(Json answer, int status);

  /** Ends with no answer, as for a notification or a cancelled request. */
  void drop();

  /** Runs the action if the client hangs up before the end. */
  default void onDisconnect(Runnable action) {}

  /**
   * It has no end of its own, so it ends with the token that opened it. A call may outlast its
   * token.
   */
  default void endless() {}

  default void fail(@Nullable Json id, Throwable failure) {
    RpcException error = RpcException.of(failure);
    finish(error.toResponse(id).json(), error.status());
  }
}
