package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a gateway's servers appear to its clients, and which of them a request is for. */
sealed interface Directory permits Workspaces, Bridge, WithoutResources {
  /** Starts the servers that must work before any client is served, and fails if one does not. */
  default Future<Void> startRequired() {
    return Future.succeededFuture();
  }

  /** The owner is the gateway's only client, if it has just one. */
  void start(@Nullable Session owner);

  /** Follows a change of the config. */
  default void reload() {}

  Future<Profile> describe(Identity client);

  Future<Message> call(Message request, Caller caller, Consumer<Route> onRoute);

  /** Empty if there is nothing to follow, and that is no error. */
  Future<Optional<Subscription.Source>> locate(String uri, Caller caller);

  Collection<Server> servers();
}
