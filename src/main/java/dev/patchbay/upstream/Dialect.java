package dev.patchbay.upstream;

import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** A connection past its handshake. All that differs between the eras of servers is behind this. */
sealed interface Dialect permits LegacyDialect, ModernDialect {
  Connection connection();

  Profile profile();

  /** The caller is null for the gateway's own requests. */
  Future<Message> call(Message request, @Nullable Caller caller, ParamHeaders paramHeaders);

  Future<Void> subscribe(Topic topic);

  void unsubscribe(Topic topic);

  /** Makes sure that messages of this level are sent, where that is a setting of the connection. */
  default Future<Void> wantLogs(LogLevel level) {
    return Future.succeededFuture();
  }

  /** Passes on a client's notification, where the era has them. */
  default void tell(Message notification) {}
}
