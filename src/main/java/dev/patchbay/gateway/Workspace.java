package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.catalog.View;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.Scope;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows many servers as one. */
final class Workspace {
  private static final long MAX_TTL_MILLIS = 300_000;
  private static final Fields NO_COMPLETIONS =
      Fields.of("completion", Fields.of("values", Json.array(List.of())));

  private final Facilities facilities;
  final Roster roster;
  final Router router;

  Workspace(Facilities facilities, Scope scope, @Nullable Workspace common) {
    this.facilities = facilities;
    this.roster = new Roster(facilities, scope, common == null ? null : common.roster);
    this.router = new Router(roster);
  }

  Future<Profile> describe(Identity client) {
    return Futures.allEnded(roster.servers().stream().map(Server::introduced).toList())
        .compose(
            all ->
                client.isRestricted()
                    ? roster.current(ListKind.TOOLS)
                    : Future.succeededFuture(roster.catalog()))
        .map(
            catalog ->
                Introduction.of(
                    serversIn(catalog.seenBy(client)),
                    facilities.config().get().settings().serverInfo()));
  }

  private List<Server> serversIn(View view) {
    return roster.servers().stream()
        .filter(server -> view.showsAnythingOf(server.config().name()))
        .toList();
  }

  Future<Survey> survey(Identity client) {
    return Futures.allEnded(Stream.of(ListKind.values()).map(roster::current).toList())
        .map(
            all -> {
              View view = roster.catalog().seenBy(client);
              return new Survey(
                  serversIn(view).stream().map(Server::state).toList(),
                  Stream.of(ListKind.values())
                      .collect(Collectors.toMap(kind -> kind, view::items)));
            });
  }

  Future<Message> call(Message request, Caller caller, Consumer<Route> onRoute) {
    return switch (request.method()) {
      case Method.CALL_TOOL -> byName(ListKind.TOOLS, request, caller, onRoute);
      case Method.GET_PROMPT -> byName(ListKind.PROMPTS, request, caller, onRoute);
      case Method.READ_RESOURCE -> read(request, caller, onRoute);
      case Method.COMPLETE -> complete(request, caller);
      default -> list(request, caller.identity(), View::list);
    };
  }

  Future<Message> list(Message request, Identity client, BiFunction<View, ListKind, Json> shown) {
    ListKind kind = ListKind.requestedBy(request);
    if (kind == null) {
      throw RpcException.methodNotFound(request.method());
    }
    String cursor = request.params().text("cursor");
    if (cursor != null && !cursor.isEmpty()) {
      throw RpcException.invalidParams("The cursor is not valid: the whole list is one page.");
    }
    return roster
        .current(kind)
        .map(catalog -> listResult(kind, shown.apply(catalog.seenBy(client), kind)));
  }

  /** Always private, since what a workspace lists is nobody else's business. */
  private Message listResult(ListKind kind, Json items) {
    long ttl = MAX_TTL_MILLIS;
    for (Server server : roster.servers()) {
      ttl = Math.min(ttl, server.list(kind).ttlMillis());
    }
    return Message.result(
        Fields.of(kind.field, items)
            .with("resultType", "complete")
            .with("ttlMs", ttl)
            .with("cacheScope", "private"));
  }

  private Future<Message> byName(
      ListKind kind, Message request, Caller caller, Consumer<Route> onRoute) {
    String name = required(request.params(), "name");
    return Futures.then(
        router.byName(kind, name, caller.identity()),
        route -> {
          onRoute.accept(route);
          Message renamed = request.withParams(renamed(request.params(), "name", name, route));
          Future<Message> response =
              roster.server(route.server()).call(renamed, caller, route.paramHeaders());
          return router.followsLinks()
              ? response.map(reply -> router.noteLinks(reply, route.server(), caller))
              : response;
        });
  }

  private Future<Message> read(Message request, Caller caller, Consumer<Route> onRoute) {
    String uri = required(request.params(), "uri");
    return router
        .byUri(uri, caller)
        .onSuccess(onRoute::accept)
        .compose(
            route ->
                forward(
                        route,
                        request.withParams(renamed(request.params(), "uri", uri, route)),
                        caller)
                    .map(
                        reply ->
                            route.key().equals(uri)
                                ? reply
                                : router.noteLinks(reply, route.server(), caller)));
  }

  private Future<Message> complete(Message request, Caller caller) {
    Fields ref = request.params().fields("ref");
    Message.refuseRepeats(ref, List.of("type", "name", "uri"));
    boolean ofPrompt = "ref/prompt".equals(ref.text("type"));
    String key = ofPrompt ? "name" : "uri";
    String shown = required(ref, key);
    return (ofPrompt
            ? router.byName(ListKind.PROMPTS, shown, caller.identity())
            : router.byUri(shown, caller))
        .compose(
            route ->
                forward(route, request.withParam("ref", renamed(ref, key, shown, route)), caller))
        .map(
            reply ->
                reply.hasErrorCode(ErrorCode.METHOD_NOT_FOUND)
                    ? Message.result(NO_COMPLETIONS)
                    : reply);
  }

  private Future<Message> forward(Route route, Message request, Caller caller) {
    return roster.server(route.server()).call(request, caller, ParamHeaders.NONE);
  }

  private static Fields renamed(Fields object, String key, String shown, Route route) {
    return route.key().equals(shown) ? object : object.with(key, route.key());
  }

  private static String required(Fields object, String key) {
    String value = object.text(key);
    if (value == null) {
      throw RpcException.invalidParams("The request needs a \"" + key + "\" that is a string.");
    }
    return value;
  }

  Future<Subscription.Source> locate(String uri, Caller caller) {
    return router
        .byUri(uri, caller)
        .map(
            route ->
                new Subscription.Source(
                    roster.server(route.server()).upstreamFor(caller),
                    new Topic(Topic.Kind.RESOURCE, route.key())));
  }
}
