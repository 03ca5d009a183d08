package dev.patchbay.admin;

import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Changes;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** The gateway of this process, for threads that may block. */
public record Running(Gateway gateway, Context loop, Changes changes) {

  public Config config() {
    return gateway.config();
  }

  String workspaceOf(Identity who) {
    return Objects.requireNonNullElse(who.workspace(), config().activeWorkspace());
  }

  /** Gives the one workspace that an admin's rights reach. */
  String managedBy(Identity who) {
    if (!who.admin()) {
      throw RpcException.forbidden("Only an admin of this workspace may do that.");
    }
    return workspaceOf(who);
  }

  static boolean isOperator(Identity who) {
    return who.id().equals(Identity.OPERATOR.id());
  }

  /** The workspace's servers, disabled ones too, without Patchbay's own. */
  List<ServerConfig> servers(String workspace) {
    return config().workspaces().getOrDefault(workspace, List.of()).stream()
        .filter(server -> server.source() != ServerConfig.Source.BUILT_IN)
        .toList();
  }

  ServerConfig server(String workspace, String name) {
    return servers(workspace).stream()
        .filter(server -> server.name().equals(name))
        .findFirst()
        .orElseThrow(() -> noServer(name));
  }

  static RpcException noServer(String name) {
    return RpcException.invalidRequest("This workspace has no server '" + name + "'.").status(404);
  }

  <T> T onLoop(Supplier<T> work) {
    return Futures.await(loop, () -> Future.succeededFuture(work.get()));
  }

  /** Returns once this process acts on what has been stored, so that the next request sees it. */
  void catchUp() {
    changes.caughtUp().join();
  }
}
