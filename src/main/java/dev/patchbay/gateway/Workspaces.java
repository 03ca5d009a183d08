package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes each client to its workspace. One is started when it is active or is first asked for. */
final class Workspaces implements Directory {
  private final Facilities facilities;
  private final Map<String, Workspace> workspaces = new HashMap<>();

  /** Those that a client has asked for by name, which go on when another becomes active. */
  private final Set<String> named = new HashSet<>();

  private String active;
  private @Nullable Session owner;
  private boolean started;

  Workspaces(Facilities facilities) {
    this.facilities = facilities;
    this.active = facilities.config().get().activeWorkspace();
  }

  @Override
  public Future<Void> startRequired() {
    return workspace(active).roster.startRequired();
  }

  @Override
  public void start(@Nullable Session onlyClient) {
    owner = onlyClient;
    started = true;
    reload();
  }

  @Override
  public void reload() {
    String previous = active;
    active = facilities.config().get().activeWorkspace();
    if (!started) {
      return;
    }
    workspace(active);
    workspaces.forEach((name, workspace) -> workspace.roster.follow(wanted(name), owner));
    if (!previous.equals(active)) {
      facilities.listChanges().publishSwitch();
    }
  }

  private List<ServerConfig> wanted(String name) {
    return name.equals(active) || named.contains(name)
        ? facilities.config().get().servers(name)
        : List.of();
  }

  private Workspace workspace(String name) {
    return workspaces.computeIfAbsent(name, key -> new Workspace(facilities, key));
  }

  Workspace of(Identity client) {
    String name = client.workspace();
    if (name != null && named.add(name)) {
      workspace(name).roster.follow(wanted(name), owner);
    }
    return workspace(name == null ? active : name);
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
