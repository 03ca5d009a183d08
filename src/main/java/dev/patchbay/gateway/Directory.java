package dev.patchbay.gateway;

import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** How a gateway's servers appear to its clients, and which of them a request is for. */
sealed interface Directory permits Workspace, Bridge {
  /** The owner is the gateway's only client, if it has just one. */
  void start(@Nullable Session owner);

  /** Follows a change of the config. */
  default void reload() {}

  Future<Profile> describe();

  Future<Message> call(Message request, Caller caller);

  Future<Subscription.Source> locate(String uri, Caller caller);

  Collection<Server> servers();
}
