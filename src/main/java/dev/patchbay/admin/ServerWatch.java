package dev.patchbay.admin;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.servers.Catalogs;
import dev.patchbay.servers.ToolChange;
import dev.patchbay.upstream.Health;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Shows an admin how the workspace's servers are doing, wherever they come from. */
public record ServerWatch(Running running, Catalogs catalogs) {
  private static final Health STOPPED = new Health(Health.State.IDLE, "", "");

  /** Disabled ones too, which have no lists. */
  public List<ServerStatus> all(Identity who) {
    List<ServerConfig> servers = running.servers(running.managedBy(who));
    Map<String, ServerStatus> live =
        running.onLoop(() -> running.gateway().status(who)).stream()
            .collect(
                Collectors.toMap(
                    status -> status.config().name(), status -> status, (first, same) -> first));
    return servers.stream()
        .map(
            server ->
                live.getOrDefault(server.name(), new ServerStatus(server, STOPPED, null, Map.of())))
        .toList();
  }

  public ServerStatus one(Identity who, String name) {
    return all(who).stream()
        .filter(status -> status.config().name().equals(name))
        .findFirst()
        .orElseThrow(() -> Running.noServer(name));
  }

  /** In this process only. */
  public void restart(Identity who, String name) {
    running.server(running.managedBy(who), name);
    running.loop().runOnContext(now -> running.gateway().restart(who, name));
  }

  /** Whether a pinned server lists a tool that is not approved. It reads nothing from the store. */
  public boolean awaitsReview(Identity who, ServerStatus server) {
    String workspace = running.managedBy(who);
    return server.config().appearance().pinned()
        && !server.items(ListKind.TOOLS).stream()
            .allMatch(tool -> catalogs.isApproved(workspace, server.config(), tool));
  }

  /** The new and changed tools of a pinned server that wait for approval. */
  public List<ToolChange> withheld(Identity who, String name) {
    String workspace = running.managedBy(who);
    return catalogs.withheld(workspace, running.server(workspace, name));
  }

  /** Stands for exactly this definition, so that nothing is approved unseen. */
  public static String fingerprintOf(ToolChange change) {
    return Digests.sha256(change.after().toBytes());
  }

  /** Approves the changes that have these fingerprints, or none if any is out of date. */
  public void approve(Identity who, String name, Set<String> fingerprints) {
    List<ToolChange> seen =
        withheld(who, name).stream()
            .filter(change -> fingerprints.contains(fingerprintOf(change)))
            .toList();
    if (seen.isEmpty() || seen.size() < fingerprints.size()) {
      throw new ConfigException(
          "The server's tools are no longer as they were shown. Review them again.");
    }
    String workspace = running.managedBy(who);
    catalogs.approve(workspace, running.server(workspace, name), seen);
    running.catchUp();
  }
}
