package dev.patchbay.endpoint;

import dev.patchbay.protocol.Json;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The nodes that serve the same clients, and the way to them. It is asked on the event loop. The
 * defaults are one node's.
 */
public interface Cluster extends Nodes {
  /** Where a node takes errands from the others. */
  String PATH = "/cluster/errand";

  /** The status that a node answers without the key that is meant for it. Nothing has run. */
  int NOT_THIS_NODE = 421;

  static Cluster alone() {
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
    return () -> name;
  }

  /** The same on all of its nodes, and on no other Patchbay. */
  String name();

  /** This node's name, which is new at each start. It is empty outside a cluster. */
  default String self() {
    return "";
  }

  /** The names of the other nodes that are running, as far as is known. */
  default Set<String> others() {
    return Set.of();
  }

  /** The node that an id names; this one if it names none. */
  default String nodeOf(String id) {
    return self();
  }

  default boolean isFromNode(HttpServerRequest request) {
    return false;
  }

  /**
   * Posts an errand, and passes the response to the replies. Gives false if the node is gone and
   * nothing was sent, and fails if the response breaks off.
   */
  default Future<Boolean> send(String node, Json errand, MultiMap headers, Replies replies) {
    return Future.succeededFuture(false);
  }

  /** Makes this node known to the others. */
  default Future<Void> join(int port) {
    return Future.succeededFuture();
  }

  /** Finds out now which nodes there are. */
  default Future<Void> refresh() {
    return Future.succeededFuture();
  }

  default Future<Void> leave() {
    return Future.succeededFuture();
  }
}
