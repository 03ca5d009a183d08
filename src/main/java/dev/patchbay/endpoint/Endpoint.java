package dev.patchbay.endpoint;

import io.vertx.core.Future;

/** A way for clients to reach a gateway. */
public sealed interface Endpoint permits StdioEndpoint, HttpEndpoint {
  /** Succeeds when no more can come and all is answered, as after the end of stdin. */
  Future<Void> finished();

  /** Ends the streams and parked calls that would keep a drain waiting. */
  void windDown();

  /** Sends what is still to be sent, and closes. */
  Future<Void> close();
}
