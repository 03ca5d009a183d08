package dev.patchbay.gateway;

import dev.patchbay.catalog.Names;
import dev.patchbay.catalog.ResourceTable;
import dev.patchbay.catalog.Route;
import dev.patchbay.catalog.View;
import dev.patchbay.io.Futures;
import dev.patchbay.io.RecentMap;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the server for a name or a URI, waiting only for the servers that could be the answer. */
final class Router {
  private static final int LINKS_PER_CLIENT = 10_000;
  private static final int MAX_LINK_LENGTH = 2048;
  private static final List<ListKind> URI_LISTS = List.of(ListKind.RESOURCES, ListKind.TEMPLATES);

  private final Roster roster;
  private final PerClient<Map<String, String>> linkers =
      new PerClient<>(() -> new RecentMap<>(LINKS_PER_CLIENT));

  Router(Roster roster) {
    this.roster = roster;
  }

  /**
   * A name that the client may not use is unknown: it starts no lazy server, and shows no server's
   * trouble.
   */
  Future<Route> byName(ListKind kind, String name, Identity client) {
    if (!client.isRestricted()) {
      return byName(kind, name);
    }

    Future<?> listed = mayUse(kind, name, client) ? Future.succeededFuture() : roster.current(kind);
    return listed
        .compose(
            now ->
                mayUse(kind, name, client)
                    ? byName(kind, name)
                    : Future.failedFuture(unknown(kind, name)))
        .map(
            route -> {
              if (!roster.catalog().seenBy(client).allowsNamed(route)) {
                throw unknown(kind, name);
              }
              return route;
            });
  }

  private boolean mayUse(ListKind kind, String name, Identity client) {
    View view = roster.catalog().seenBy(client);
    Route known = roster.catalog().find(kind, name);
    return known == null ? view.allowsName(name) : view.allowsNamed(known);
  }

  private Future<Route> byName(ListKind kind, String name) {
    Route route = settledRoute(kind, name);
    if (route != null) {
      return Future.succeededFuture(route);
    }
    Map<Boolean, List<KnownList>> byBuiltIn =
        roster.servers().stream()
            .filter(server -> Names.mayBelongTo(server.config(), kind, name))
            .collect(
                Collectors.partitioningBy(
                    Server::isBuiltIn,
                    Collectors.mapping(server -> server.list(kind), Collectors.toList())));
    return verified(byBuiltIn.getOrDefault(true, List.of()))
        .compose(
            now -> {
              List<KnownList> candidates =
                  settledRoute(kind, name) != null
                      ? List.of()
                      : byBuiltIn.getOrDefault(false, List.of());
              return candidates.size() == 1 ? candidates.get(0).required() : verified(candidates);
            })
        .map(now -> found(kind, name));
  }

  private static Future<Void> verified(List<KnownList> lists) {
    return Futures.allEnded(lists.stream().map(KnownList::verified).toList());
  }

  private @Nullable Route settledRoute(ListKind kind, String name) {
    Route route = roster.catalog().find(kind, name);
    return route == null || mayLoseTo(kind, route) || roster.server(route.server()).awaitsPinCheck()
        ? null
        : route;
  }

  /** Whether an earlier server, which has not listed yet, could still claim the name. */
  private boolean mayLoseTo(ListKind kind, Route route) {
    for (Server earlier : roster.startingBefore(route.server())) {
      if (!earlier.list(kind).isKnown()
          && earlier.config().prefix().equals(roster.server(route.server()).config().prefix())) {
        return true;
      }
    }
    return false;
  }

  private Route found(ListKind kind, String name) {
    Route route = roster.catalog().find(kind, name);
    if (route == null) {
      throw unknown(kind, name);
    }
    if (roster.server(route.server()).awaitsPinCheck()) {
      throw RpcException.internal(
          "Server '" + route.server() + "' is pinned, and has not shown its tools yet. Try again.");
    }
    return route;
  }

  private static RpcException unknown(ListKind kind, String name) {
    return RpcException.invalidParams(
        "Unknown " + (kind == ListKind.TOOLS ? "tool: " : "prompt: ") + name);
  }

  Future<Route> byUri(String uri, Caller caller) {
    return byAnyUri(uri, caller)
        .map(
            route -> {
              if (route == null
                  || !roster.catalog().seenBy(caller.identity()).allowsResource(route, uri)) {
                throw RpcException.resourceNotFound(uri);
              }
              return route;
            });
  }

  private Future<@Nullable Route> byAnyUri(String uri, Caller caller) {
    Route route = knownRoute(uri, caller);
    if (route != null && roster.startingBefore(route.server()).isEmpty()) {
      return Future.succeededFuture(route);
    }
    List<Future<Void>> waits = new ArrayList<>();
    for (Server server : roster.servers()) {
      URI_LISTS.forEach(kind -> waits.add(server.list(kind).current()));
    }
    return Futures.allEnded(waits)
        .compose(now -> learnLink(uri, caller))
        .map(now -> anyRoute(uri, caller));
  }

  /** The call whose result linked the URI may have run on another node. */
  private Future<?> learnLink(String uri, Caller caller) {
    return !followsLinks() || uri.length() > MAX_LINK_LENGTH || knownRoute(uri, caller) != null
        ? Future.succeededFuture()
        : caller
            .placement()
            .linkerOf(uri, caller)
            .andThen(
                (linker, failure) ->
                    linker.ifPresent(server -> linkers.of(caller).putIfAbsent(uri, server)));
  }

  @Nullable String linkerOf(String uri, Caller caller) {
    return linkers.of(caller).get(uri);
  }

  private @Nullable Route knownRoute(String uri, Caller caller) {
    ResourceTable resources = roster.catalog().resources();
    Route listed = resources.find(uri);
    String linker = listed == null ? linkerOf(uri, caller) : null;
    return linker == null ? listed : resources.via(linker, uri);
  }

  private @Nullable Route anyRoute(String uri, Caller caller) {
    ResourceTable resources = roster.catalog().resources();
    Route route = knownRoute(uri, caller);
    if (route == null && resources.serversWithResources().size() == 1) {
      return resources.via(resources.serversWithResources().get(0), uri);
    }
    return route;
  }

  /** With one server that has resources every URI is its own, and results need no second look. */
  boolean followsLinks() {
    return roster.catalog().resources().serversWithResources().size() > 1;
  }

  /** Remembers who linked what, and gives a shared URI the form that leads back to this server. */
  Message noteLinks(Message response, String server, Caller caller) {
    ResourceTable resources = roster.catalog().resources();
    if (!resources.serversWithResources().contains(server)) {
      return response;
    }
    return Links.rewrite(
        response,
        uri -> {
          String linker =
              uri.length() > MAX_LINK_LENGTH ? null : linkers.of(caller).putIfAbsent(uri, server);
          return resources.shownUri(server, uri, linker);
        });
  }
}
