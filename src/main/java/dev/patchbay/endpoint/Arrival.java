package dev.patchbay.endpoint;

import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Placement;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a message came to this node, which decides whether it may be sent on to another. */
record Arrival(Way way, Courier courier, Inbox inbox) implements Placement {
  enum Way {
    /** From a load balancer, which picks any node. */
    BALANCED,
    /** From another node, which has counted it and has chosen this one. */
    FORWARDED,
    /** On stdio or HTTP+SSE, where all that a client has is with its one stream. */
    PINNED
  }

  private Cluster cluster() {
    return courier.cluster;
  }

  @Override
  public boolean isInCluster() {
    return !cluster().self().isEmpty();
  }

  @Override
  public int shareOf(int limit) {
    return way == Way.FORWARDED ? 0 : cluster().shareOf(limit);
  }

  @Override
  public String newId() {
    return cluster().newId();
  }

  @Override
  public void requireNodeOf(String id) {
    if (way == Way.BALANCED && cluster().isElsewhere(id)) {
      String node = cluster().nodeOf(id);
      throw cluster().others().contains(node) ? new Elsewhere(node) : Courier.gone();
    }
  }

  @Override
  public void requireHomeOf(Caller caller) {
    if (!isInCluster() || way == Way.PINNED) {
      return;
    }
    Replica replica = replicaOf(caller);
    String home = replica == null ? nodeFor(cluster(), caller.identity().user()) : replica.home();
    if (way == Way.BALANCED && !home.equals(cluster().self())) {
      throw new Elsewhere(home);
    }
    if (replica != null) {
      replica.settleHere();
    }
  }

  private static @Nullable Replica replicaOf(Caller caller) {
    return caller.session() instanceof ClientSession session ? session.replica() : null;
  }

  /**
   * The same on every node. A node that comes or goes changes it for its own share of keys only.
   */
  static String nodeFor(Cluster cluster, String key) {
    return Stream.concat(Stream.of(cluster.self()), cluster.others().stream())
        .max(Comparator.comparing(node -> Digests.sha256(node + key)))
        .orElseThrow();
  }

  @Override
  public Future<Optional<String>> linkerOf(String uri, Caller caller) {
    Replica replica = replicaOf(caller);
    Fields errand = Errand.FIND_LINK.onBehalfOf(caller.identity()).with("uri", uri);
    return way == Way.PINNED
        ? Placement.super.linkerOf(uri, caller)
        : courier
            .askAll(replica == null ? errand : errand.with("session", replica.id))
            .map(
                answers ->
                    answers.stream()
                        .flatMap(one -> Stream.ofNullable(one.text("server")))
                        .findFirst());
  }

  /** If the node turns out to be gone, the message is taken as if it had come after that news. */
  void forward(String node, Message message, Sender sender, Replies replies) {
    courier.forward(
        node,
        serving(message, sender),
        sender.headers(),
        replies,
        () -> inbox.accept(message, sender, replies));
  }

  private static Fields serving(Message message, Sender sender) {
    return Errand.SERVE.onBehalfOf(sender.identity()).with("message", message.json());
  }

  /** Sends a response or notification on to the node that it is for. False if that is this one. */
  boolean passesOn(Message message, Sender sender, ClientSession session, Replies replies) {
    Replica replica = session.replica();
    if (replica == null || way != Way.BALANCED || !isInCluster()) {
      return false;
    }
    if (message.is(Method.CANCELLED)) {
      return !session.isServing(message) && cancelElsewhere(message, replica, replies);
    }
    String node = message.isResponse() ? cluster().nodeOf(message.id().plain()) : replica.home();
    if (node.equals(cluster().self())) {
      return false;
    }
    if (cluster().others().contains(node)) {
      forward(node, message, sender, replies);
    } else {
      replies.fail(null, Courier.gone().status(502));
    }
    return true;
  }

  /** The client chose the request's id, so it names no node. */
  private boolean cancelElsewhere(Message notice, Replica replica, Replies replies) {
    courier
        .askAll(Errand.CANCEL.with(Fields.of("session", replica.id).with("notice", notice.json())))
        .onComplete(told -> replies.drop());
    return true;
  }
}
