package dev.patchbay.cli;

import dev.patchbay.cluster.Fleet;
import dev.patchbay.cluster.NodeAddress;
import dev.patchbay.cluster.StoredSessions;
import dev.patchbay.endpoint.Cluster;
import dev.patchbay.endpoint.SessionStore;
import dev.patchbay.net.Outbound;
import dev.patchbay.store.Dialect;
import dev.patchbay.store.Store;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.Map;

/**
 * Puts together what lets sessions outlast a process, and nodes work as one. A bridge has neither.
 */
final class ClusterWiring {
  private ClusterWiring() {}

  static SessionStore sessions(Engine engine) {
    Parts parts = engine.parts();
    return parts == null
        ? SessionStore.NONE
        : StoredSessions.following(
            engine.home().store(),
            parts.changes(),
            loopOf(engine),
            () -> engine.config().limits().sessionIdle());
  }

  static Cluster nodes(Sources sources, Engine engine, NodeAddress address) {
    Parts parts = engine.parts();
    Store store = engine.home().store();
    if (parts == null || store.dialect() != Dialect.POSTGRES) {
      return Cluster.alone();
    }
    Context loop = loopOf(engine);
    // A proxy is for the way out, and nodes are on one network.
    Map<String, String> environment = new HashMap<>(sources.terminal.environment());
    environment.put("no_proxy", "*");
    Outbound direct =
        new Outbound(loop.owner(), environment, engine.config().settings().egress().caFile());
    return Fleet.following(store, parts.changes(), loop, direct, address);
  }

  private static Context loopOf(Engine engine) {
    return engine.await(() -> Future.succeededFuture(Vertx.currentContext()));
  }
}
