package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Session;
import dev.patchbay.upstream.Scope;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes each client to its workspace, which is started when it is active or is first asked for.
 * Where servers have credentials for each user, each user gets a workspace of their own on top of
 * the common one.
 */
final class Workspaces implements Directory {
  private static final long SWEEP_MILLIS = 1000;

  private final Facilities facilities;

  /** A common workspace comes before those on top of it. */
  private final Map<Scope, Workspace> workspaces = new LinkedHashMap<>();

  /** Those that a client has asked for by name, which go on when another becomes active. */
  private final Set<String> named = new HashSet<>();

  private final Map<Scope, Long> usersLastSeen = new HashMap<>();
  private final Sweep expiry;
  private Set<String> withPersonalServers = Set.of();
  private String active;
  private @Nullable Session owner;
  private boolean started;

  Workspaces(Facilities facilities) {
    this.facilities = facilities;
    this.active = facilities.config().get().activeWorkspace();
    this.expiry = new Sweep(facilities.vertx(), SWEEP_MILLIS, this::stopIdleUsers);
  }

  @Override
  public Future<Void> startRequired() {
    return workspace(new Scope(active, null)).roster.startRequired();
  }

  @Override
  public void start(@Nullable Session onlyClient) {
    owner = onlyClient;
    started = true;
    reload();
  }

  @Override
  public void reload() {
    Config config = facilities.config().get();
    String previous = active;
    active = config.activeWorkspace();
    if (!started) {
      return;
    }
    Set<String> personalBefore = withPersonalServers;
    withPersonalServers =
        config.workspaces().keySet().stream()
            .filter(name -> config.servers(name).stream().anyMatch(ServerConfig::isPersonal))
            .collect(Collectors.toSet());
    workspace(new Scope(active, null));
    List.copyOf(workspaces.keySet()).forEach(this::follow);
    if (!previous.equals(active)) {
      facilities.listChanges().publishSwitch();
    }
    // No user has a roster there yet that could say so.
    withPersonalServers.stream()
        .filter(name -> !personalBefore.contains(name))
        .forEach(name -> facilities.listChanges().publish(new Scope(name, null), ListKind.TOOLS));
  }

  private void follow(Scope scope) {
    boolean personal = scope.user() != null;
    boolean wanted =
        (scope.workspace().equals(active) || named.contains(scope.workspace()))
            && (!personal || usersLastSeen.containsKey(scope));
    workspace(scope)
        .roster
        .follow(
            facilities.config().get().servers(scope.workspace()).stream()
                .filter(server -> wanted && server.isPersonal() == personal)
                .toList(),
            owner);
  }

  private Workspace workspace(Scope scope) {
    Workspace workspace = workspaces.get(scope);
    if (workspace == null) {
      workspace =
          new Workspace(
              facilities,
              scope,
              scope.user() == null ? null : workspace(new Scope(scope.workspace(), null)));
      workspaces.put(scope, workspace);
    }
    return workspace;
  }

  Workspace of(Identity client) {
    Scope common = new Scope(Objects.requireNonNullElse(client.workspace(), active), null);
    if (client.workspace() != null && named.add(common.workspace())) {
      follow(common);
    }
    if (!withPersonalServers.contains(common.workspace()) || client.isPublic()) {
      return workspace(common);
    }
    Scope own = new Scope(common.workspace(), client.user());
    if (usersLastSeen.put(own, Sweep.now()) == null) {
      follow(own);
      expiry.arm();
    }
    return workspace(own);
  }

  /** A user's own servers stop when a session would have, and start again with the next request. */
  private boolean stopIdleUsers() {
    long since = Sweep.now() - facilities.config().get().limits().sessionIdle().toMillis();
    Map.copyOf(usersLastSeen)
        .forEach(
            (scope, seenAt) -> {
              if (seenAt <= since
                  && !facilities.listChanges().reaches(scope)
                  && workspace(scope).roster.running().stream()
                      .noneMatch(server -> server.shared().isFollowed())) {
                usersLastSeen.remove(scope);
                follow(scope);
              }
            });
    return !usersLastSeen.isEmpty();
  }

  @Override
  public Future<Profile> describe(Identity client) {
    return of(client).describe(client);
  }

  @Override
  public Future<Message> call(Message request, Caller caller, Consumer<Route> onRoute) {
    return of(caller.identity()).call(request, caller, onRoute);
  }

  @Override
  public Future<Optional<Subscription.Source>> locate(String uri, Caller caller) {
    return of(caller.identity()).locate(uri, caller).map(Optional::of);
  }

  @Override
  public Collection<Server> servers() {
    return workspaces.values().stream()
        .flatMap(workspace -> workspace.roster.running().stream())
        .toList();
  }
}
