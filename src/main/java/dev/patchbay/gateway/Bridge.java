package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.Scope;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows one server as it is: its names, its pages, and methods that Patchbay has never heard of.
 */
final class Bridge implements Directory {
  private final Facilities facilities;
  private final ServerConfig config;

  /** No name is looked up, so one route serves for all. */
  private final Route route;

  private @Nullable Server server;

  Bridge(Facilities facilities, ServerConfig config) {
    this.facilities = facilities;
    this.config = config;
    this.route = new Route(config.name(), "", "", ParamHeaders.NONE);
  }

  @Override
  public void start(@Nullable Session owner) {
    server = new Server(facilities, scope(), config, owner, this::listChanged);
    server.shared().connect();
  }

  private void listChanged(ListKind kind, KnownList.News news) {
    if (news.announced() && kind != ListKind.TEMPLATES) {
      facilities.listChanges().publish(scope(), kind);
    }
  }

  private Scope scope() {
    return Scope.of(config, facilities.config().get().activeWorkspace(), Identity.OPERATOR.user());
  }

  private Server server() {
    return Objects.requireNonNull(server, "not started");
  }

  @Override
  public Future<Profile> describe(Identity client) {
    return server().shared().connect();
  }

  @Override
  public Future<Message> call(Message request, Caller caller, Consumer<Route> onRoute) {
    onRoute.accept(route);
    if (request.is(Method.CALL_TOOL)) {
      return describe(caller.identity())
          .compose(connected -> paramHeaders(request, caller))
          .compose(headers -> server().call(request, caller, headers));
    }
    Future<Message> response = server().call(request, caller, ParamHeaders.NONE);
    return request.is(ListKind.TOOLS.method) ? response.map(this::withoutInvalidTools) : response;
  }

  /** The bridge lists tools for itself only when it needs their schemas for headers. */
  private Future<ParamHeaders> paramHeaders(Message request, Caller caller) {
    if (caller.mirroredHeaders() == null && !server().shared().mirrorsHeaders()) {
      return Future.succeededFuture(ParamHeaders.NONE);
    }
    KnownList tools = server().list(ListKind.TOOLS);
    Future<Void> listed = tools.isKnown() ? Future.succeededFuture() : tools.current();
    return listed.map(known -> server().paramHeadersOf(request));
  }

  private Message withoutInvalidTools(Message response) {
    if (!server().shared().mirrorsHeaders()) {
      return response;
    }
    Fields result = response.result();
    List<Json> tools = result.elements(ListKind.TOOLS.field);
    List<Json> valid =
        tools.stream()
            .filter(tool -> server().fetcher().paramHeadersOf(tool.fields()) != null)
            .toList();
    return valid.size() == tools.size()
        ? response
        : response.withResult(result.with(ListKind.TOOLS.field, Json.array(valid)));
  }

  @Override
  public Future<Optional<Subscription.Source>> locate(String uri, Caller caller) {
    return Future.succeededFuture(
        Optional.of(
            new Subscription.Source(server().shared(), new Topic(Topic.Kind.RESOURCE, uri))));
  }

  @Override
  public Collection<Server> servers() {
    return Stream.ofNullable(server).toList();
  }
}
