package dev.patchbay.telemetry;

import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.Monitor;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Counts calls on the event loop, with no locks and no library. Its only labels are the names of
 * configured servers, so clients cannot make it grow.
 */
public final class Meters implements Monitor {
  private final Supplier<Config> config;
  private final Map<Kind, Timings> byKind = new EnumMap<>(Kind.class);
  private final Map<String, Map<String, Timings>> byServer = new HashMap<>();

  public Meters(Supplier<Config> config) {
    this.config = config;
  }

  @Override
  public void called(CallRecord call) {
    of(call.kind()).add(call);
    if (!call.server().isEmpty()) {
      of(call.workspace(), call.server()).add(call);
    }
  }

  Timings of(Kind kind) {
    return byKind.computeIfAbsent(kind, first -> new Timings());
  }

  Timings of(String workspace, String server) {
    Timings known = byServer.getOrDefault(workspace, Map.of()).get(server);
    if (known != null) {
      return known;
    }
    forgetRemoved(workspace);
    return byServer
        .computeIfAbsent(workspace, first -> new HashMap<>())
        .computeIfAbsent(server, first -> new Timings());
  }

  private void forgetRemoved(String workspace) {
    Config now = config.get();
    byServer
        .keySet()
        .removeIf(name -> !name.equals(workspace) && !now.workspaces().containsKey(name));
    Map<String, Timings> servers = byServer.get(workspace);
    if (servers != null) {
      servers
          .keySet()
          .retainAll(
              now.servers(workspace).stream().map(ServerConfig::name).collect(Collectors.toSet()));
    }
  }
}
