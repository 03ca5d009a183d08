package dev.patchbay.gateway;

import dev.patchbay.catalog.Catalog;
import dev.patchbay.catalog.Offer;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.upstream.Scope;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A workspace's servers as the config has them, and the catalog of what they list. One user's
 * roster has that user's own servers, after those of the common one.
 */
final class Roster {
  private static final Logger LOG = LoggerFactory.getLogger(Roster.class);

  private final Facilities facilities;
  private final Scope scope;
  private final @Nullable Roster common;

  /** In the order in which they were added, which decides who keeps a contested name. */
  private final Map<String, Server> servers = new LinkedHashMap<>();

  /** Started ahead of the rest, which wait for the first client. */
  private final Map<String, Server> required = new HashMap<>();

  private final Set<Server> starting = new HashSet<>();
  private final Set<Server> leaving = new HashSet<>();
  private final Set<ListKind> shown = EnumSet.noneOf(ListKind.class);

  private @Nullable Catalog catalog;
  private @Nullable Catalog commonCatalog;

  Roster(Facilities facilities, Scope scope, @Nullable Roster common) {
    this.facilities = facilities;
    this.scope = scope;
    this.common = common;
  }

  Future<Void> startRequired() {
    for (ServerConfig config : facilities.config().get().servers(scope.workspace())) {
      if (config.startup() == ServerConfig.Startup.REQUIRED && !config.isPersonal()) {
        required.put(config.name(), new Server(facilities, scope, config, null, this::listed));
      }
    }
    return Future.all(required.values().stream().map(server -> server.shared().connect()).toList())
        .mapEmpty();
  }

  /**
   * Touches only the servers whose entries changed. The owner is the gateway's only client, if it
   * has just one.
   */
  void follow(List<ServerConfig> configs, @Nullable Session owner) {
    Map<ListKind, Json> before = new EnumMap<>(ListKind.class);
    shown.forEach(kind -> before.put(kind, catalog().whole().list(kind)));
    Map<String, ServerConfig> wanted = new LinkedHashMap<>();
    configs.forEach(server -> wanted.put(server.name(), server));
    for (Server removed : List.copyOf(servers.values())) {
      if (!wanted.containsKey(removed.config().name())) {
        servers.remove(removed.config().name());
        leaving.add(removed);
        removed.remove().onComplete(gone -> leaving.remove(removed));
      }
    }
    configs.forEach(config -> addOrUpdate(config, owner));
    catalog = null;
    before.forEach(
        (kind, list) -> {
          if (!list.equals(catalog().whole().list(kind))) {
            facilities.listChanges().publish(scope, kind);
          }
        });
  }

  private void addOrUpdate(ServerConfig wanted, @Nullable Session owner) {
    Server existing = servers.get(wanted.name());
    if (existing == null) {
      Server server =
          Objects.requireNonNullElseGet(
              required.remove(wanted.name()),
              () -> new Server(facilities, scope, wanted, owner, this::listed));
      servers.put(wanted.name(), server);
      starting.add(server);
      server.start().onComplete(waited -> started(server));
    } else if (!existing.config().equals(wanted)) {
      existing.reconfigure(wanted);
    }
  }

  private void started(Server server) {
    starting.remove(server);
    if (server.isLate()) {
      LOG.warn(
          "Server '{}' is slow to start, and is left out until it answers", server.config().name());
    }
  }

  /** Nobody needs to hear of a change to a list that nobody has seen. */
  private void listed(ListKind kind, KnownList.News news) {
    catalog = news.changed() ? null : catalog;
    boolean announced = news.announced() && kind != ListKind.TEMPLATES;
    if (announced || (news.changed() && shown.contains(kind))) {
      facilities.listChanges().publish(scope, kind);
    }
  }

  Collection<Server> servers() {
    return common == null
        ? servers.values()
        : Stream.concat(common.servers().stream(), servers.values().stream()).toList();
  }

  /** Includes those that were removed and are finishing their calls. */
  Collection<Server> running() {
    return Stream.of(servers.values(), required.values(), leaving)
        .flatMap(Collection::stream)
        .toList();
  }

  /** The earlier servers whose first lists are still awaited. */
  List<Server> startingBefore(String name) {
    return starting.isEmpty() && (common == null || common.starting.isEmpty())
        ? List.of()
        : servers().stream()
            .takeWhile(server -> !server.config().name().equals(name))
            .filter(
                server ->
                    starting.contains(server)
                        || (common != null && common.starting.contains(server)))
            .toList();
  }

  Server server(String name) {
    Server server = servers.get(name);
    if (server == null && common != null) {
      return common.server(name);
    }
    if (server == null) {
      throw RpcException.internal("Server '" + name + "' was removed.");
    }
    return server;
  }

  Catalog catalog() {
    if (catalog == null || (common != null && !common.catalog().equals(commonCatalog))) {
      commonCatalog = common == null ? null : common.catalog();
      // Built-in names come first, whenever their server joined.
      List<Offer> offers =
          servers().stream()
              .sorted(Comparator.comparing(server -> !server.isBuiltIn()))
              .map(Server::offer)
              .toList();
      catalog = new Catalog(offers, facilities.config().get().settings().maxNameLength());
    }
    return catalog;
  }

  /** The catalog to show a client, once each server has had its time to be in it. */
  Future<Catalog> current(ListKind kind) {
    List<Future<Void>> waits = new ArrayList<>();
    for (Server server : servers()) {
      Future<Void> current = server.list(kind).current();
      if (!current.isComplete()) {
        waits.add(current);
      }
    }
    return Futures.allEnded(waits)
        .map(
            all -> {
              shown.add(kind);
              if (common != null) {
                common.shown.add(kind);
              }
              return catalog();
            });
  }
}
