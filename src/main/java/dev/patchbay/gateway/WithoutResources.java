package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A bridge that keeps its server's resources from clients, and humours those that ask anyway. */
record WithoutResources(Bridge bridge) implements Directory {
  private static final String GET_RESOURCE = "resources/get";

  @Override
  public void start(@Nullable Session owner) {
    bridge.start(owner);
  }

  @Override
  public Future<Profile> describe(Identity client) {
    return bridge
        .describe(client)
        .map(
            profile ->
                new Profile(
                    profile.revision(),
                    profile.info(),
                    profile.capabilities().without("resources"),
                    profile.instructions(),
                    profile.extras()));
  }

  @Override
  public Future<Message> call(Message request, Caller caller, Consumer<Route> onRoute) {
    if (request.is(GET_RESOURCE)) {
      throw new RpcException(ErrorCode.METHOD_NOT_FOUND, GET_RESOURCE + " is not implemented.");
    }
    return request.is(ListKind.RESOURCES.method)
        ? Future.succeededFuture(
            Message.result(Fields.of(ListKind.RESOURCES.field, Json.array(List.of()))))
        : bridge.call(request, caller, onRoute);
  }

  @Override
  public Future<Optional<Subscription.Source>> locate(String uri, Caller caller) {
    return Future.succeededFuture(Optional.empty());
  }

  @Override
  public Collection<Server> servers() {
    return bridge.servers();
  }
}
