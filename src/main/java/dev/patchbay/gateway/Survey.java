package dev.patchbay.gateway;

import dev.patchbay.catalog.Shown;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.ListKind;
import java.util.List;
import java.util.Map;

/** All that one client can see of its workspace, at one moment. */
public record Survey(List<ServerState> servers, Map<ListKind, List<Shown>> lists) {
  /**
   * One of the servers.
   *
   * @param instructions its own, and then the operator's
   * @param listed whether its tools are known
   */
  public record ServerState(ServerConfig config, String instructions, boolean listed) {}

  public List<Shown> items(ListKind kind) {
    return lists.getOrDefault(kind, List.of());
  }
}
