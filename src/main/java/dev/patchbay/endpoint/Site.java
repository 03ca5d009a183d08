package dev.patchbay.endpoint;

import io.vertx.core.http.HttpServerRequest;

/** Pages on the HTTP endpoint's port. The Host is checked; whom to let in is for each to decide. */
public interface Site {
  /** It is asked only of paths that are not the protocol's. */
  boolean serves(String path);

  /** Called on the event loop, before any of the body has been read. */
  void handle(HttpServerRequest request, Reception reception);

  /** The gateway is about to stop, so streams should end. */
  default void windDown() {}
}
