package dev.patchbay.clients;

import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Json;
import dev.patchbay.servers.StoredServer;
import dev.patchbay.servers.StoredServers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The servers of a workspace, for telling whether a client's entry is one of them. */
final class KnownServers {
  private final Map<String, ServerConfig> byName = new HashMap<>();
  private final Map<String, String> namesByOrigin = new HashMap<>();
  private final Map<List<?>, String> namesByIdentity = new HashMap<>();

  KnownServers(Config config, StoredServers store, String workspace) {
    config.workspaces().getOrDefault(workspace, List.of()).stream()
        .sorted(Comparator.comparing(server -> !server.isEnabled()))
        .forEach(server -> add(server.name(), server));
    for (StoredServer stored : store.all()) {
      ServerConfig server = byName.get(stored.name());
      if (stored.workspace().equals(workspace)
          && server != null
          && server.source() == ServerConfig.Source.STORE) {
        for (Json origin : stored.entry().elements(Found.ORIGINS)) {
          namesByOrigin.put(origin.text(), stored.name());
        }
      }
    }
  }

  void add(String name, ServerConfig server) {
    byName.put(name, server);
    // Most entries set no PATH, and are stored with whichever was present.
    identity(server, List.of()).ifPresent(key -> namesByIdentity.putIfAbsent(key, name));
    identity(server, List.of("PATH")).ifPresent(key -> namesByIdentity.putIfAbsent(key, name));
  }

  /** The name of the server that came from this entry, or is the same as it. */
  Optional<String> nameOf(Found found) {
    return Optional.ofNullable(namesByOrigin.get(found.origin()))
        .or(() -> identity(found.entry().server(), List.of()).map(namesByIdentity::get));
  }

  boolean serves(Found found) {
    return nameOf(found)
        .map(byName::get)
        .filter(server -> server.isEnabled() && !(server.target() instanceof Target.Unusable))
        .isPresent();
  }

  String freeName(String wanted) {
    String name = wanted;
    for (int number = 2; byName.containsKey(name); number++) {
      name = wanted + "-" + number;
    }
    return name;
  }

  /** Clients differ in the timeouts and types that they write for one server, so those are out. */
  private static Optional<List<?>> identity(ServerConfig server, List<String> ignoredVariables) {
    Target target = McpRemote.unwrap(server.target());
    List<?> tools = List.of(server.appearance().onlyTools(), server.appearance().hide());
    if (target instanceof Target.Command command) {
      Map<String, String> env = new HashMap<>(command.env());
      ignoredVariables.forEach(env::remove);
      return Optional.of(
          Arrays.asList(command.program(), command.args(), env, command.cwd(), tools));
    }
    return target instanceof Target.Remote remote
        ? Optional.of(List.of(remote.url(), remote.headers(), remote.signIn(), tools))
        : Optional.empty();
  }
}
