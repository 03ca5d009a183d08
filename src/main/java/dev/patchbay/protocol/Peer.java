package dev.patchbay.protocol;

import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** A client, as far as a server can talk back to it. */
public interface Peer {
  Identity identity();

  /** The client's {@code clientInfo}. */
  Json info();

  Fields capabilities();

  /** The least severe log messages that it asked for; null if it has not asked. */
  @Nullable LogLevel logLevel();

  void tell(Message notification);

  /** Puts a server's question to the client. Fails if the client cannot answer it. */
  Future<Message> ask(Message question, Cancellation withdrawn);
}
