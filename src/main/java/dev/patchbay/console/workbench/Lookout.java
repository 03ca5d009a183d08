package dev.patchbay.console.workbench;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.console.Visit;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.gateway.Survey;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Identity;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.Stream;

/** What a visitor can see of the gateway, for a thread that may block. */
public record Lookout(Gateway gateway, Context loop) {
  /** Waits a little for servers that are starting for the first time. */
  public Survey survey(Visit visit) {
    Identity identity = visit.identity();
    return Futures.await(loop, () -> gateway.survey(identity));
  }

  /** Without Patchbay's own, and without those that the visitor's key does not reach. */
  public List<ServerStatus> servers(Visit visit) {
    Identity identity = visit.identity();
    Stream<ServerStatus> servers =
        Futures.await(loop, () -> Future.succeededFuture(gateway.status(identity))).stream()
            .filter(server -> server.config().source() != ServerConfig.Source.BUILT_IN);
    if (!identity.isRestricted()) {
      return servers.toList();
    }
    List<String> reached = survey(visit).servers().stream().map(s -> s.config().name()).toList();
    return servers.filter(server -> reached.contains(server.config().name())).toList();
  }
}
