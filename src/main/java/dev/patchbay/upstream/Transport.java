package dev.patchbay.upstream;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Remnant;
import io.vertx.core.Future;

/** Moves messages to and from one server, without giving them meaning. */
interface Transport {
  /** In place of a call's id, for what arrives on a stream that all calls share. */
  long SHARED_STREAM = 0;

  /** What a transport reports. {@code callId} is the call on whose own stream it happened. */
  interface Listener {
    void received(byte[] message, long callId);

    void oversized(Remnant message, long callId);

    boolean awaits(long callId);

    Identity callerOf(long callId);

    void failed(long callId, ServerFailure failure);

    /** The server may have changed things unseen while a stream was down. */
    void missedEvents();

    void closed(ServerFailure cause);
  }

  Future<Void> open();

  /** Sends a notification or a response. */
  Future<Void> send(Message message);

  /** Sends a request. The future fails if it could not be sent; the answer goes to the listener. */
  default Future<Void> request(long callId, Message request, ParamHeaders paramHeaders) {
    return send(request);
  }

  /** Whether each call has a stream of its own. */
  default boolean hasCallStreams() {
    return false;
  }

  /** Frees whatever the call still holds, such as a stream of its own. */
  default void abandon(long callId) {}

  /** A legacy handshake has agreed on this revision. */
  default void negotiated(String revision) {}

  /** Opens the stream on which a legacy server speaks unasked, where that is a separate one. */
  default Future<Void> listen() {
    return Future.succeededFuture();
  }

  Future<Void> close();
}
