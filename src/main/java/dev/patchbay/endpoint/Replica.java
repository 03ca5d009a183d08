package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Subscription;
import dev.patchbay.io.Digests;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one node's copy of a legacy session in step with the others and with the store.
 *
 * <p>Only the node that has the session's stream follows its lists and resources, so that each
 * notification comes once.
 */
final class Replica {
  /** What the replicas of one node have in common. */
  record Surroundings(Gateway gateway, SessionStore store, Arrival arrival) {}

  /** A slow database or server holds up a change to a session for no longer than this. */
  private static final long WAIT_MILLIS = 1000;

  /** The two clocks by which activity is told may differ by this much. */
  private static final long JITTER_MILLIS = 10;

  final String id;
  final Facts facts;
  final ClientSession session;
  private final Surroundings around;
  private final long issuedAt;
  private @Nullable Outbox outbox;

  Replica(Surroundings around, String id, long issuedAt, Facts facts, Identity owner) {
    this.around = around;
    this.id = id;
    this.issuedAt = issuedAt;
    this.facts = facts;
    this.session = new ClientSession(around.gateway, owner, this);
  }

  /** Takes up a session that another node or an earlier process opened. */
  void restore(List<Json> about) {
    session.questions.nameBy(cluster());
    session.describe(about);
    Stream.of(Fact.ABOUT, Fact.LOG_LEVEL).filter(facts::has).forEach(name -> apply(name, ""));
    if (hasStream()) {
      followAll();
    }
  }

  /** Succeeds once the fact has taken effect. */
  Future<Void> learn(Fact fact) {
    String before = facts.value(fact.name());
    return facts.add(fact) && !session.hasEnded()
        ? apply(fact.name(), before)
        : Future.succeededFuture();
  }

  private Future<Void> apply(String name, String before) {
    String value = facts.value(name);
    if (name.equals(Fact.ENDED)) {
      session.end();
    } else if (name.equals(Fact.ABOUT)) {
      session.describe(Json.parse(value).elements());
    } else if (name.equals(Fact.LOG_LEVEL)) {
      session.setLogLevel(LogLevel.require(value));
    } else if (name.equals(Fact.STREAM) && !hasStream()) {
      around.gateway.followOnlyOwn(session, session.subscription);
      session.detach();
    } else if (name.startsWith(Fact.FOLLOWS) && value.isEmpty() && !before.isEmpty()) {
      session.subscription.unfollow(topic(before));
    } else if (name.startsWith(Fact.FOLLOWS) && !value.isEmpty() && hasStream()) {
      return follow(value);
    }
    return Future.succeededFuture();
  }

  /** Succeeds once the other nodes and the store have the fact, or have had their time. */
  Future<Void> keep(String name, String value) {
    Fact fact = new Fact(id, name, value, facts.timeFor(name));
    return Futures.allEnded(List.of(atMostAMoment(around.store.save(fact)), spread(fact)));
  }

  /** This node comes to hold something of the session's. That does not wait for the store. */
  private Future<Void> claim(String name) {
    if (nodeWith(name).equals(cluster().self())) {
      return Future.succeededFuture();
    }
    Fact fact = new Fact(id, name, cluster().self(), facts.timeFor(name));
    around.store.save(fact);
    return spread(fact);
  }

  private Future<Void> spread(Fact fact) {
    return Futures.allEnded(
        List.of(learn(fact), around.arrival.courier().askAll(Errand.LEARN.with(fact.json()))));
  }

  /** Call once this node follows the resource, which shows that it can be followed. */
  Future<Void> subscribed(String uri) {
    if (!hasStream()) {
      around.gateway.followOnlyOwn(session, session.subscription);
    }
    if (!facts.has(nameFor(uri)) && facts.followed().size() >= Subscription.MAX_TOPICS) {
      session.subscription.unfollow(new Topic(Topic.Kind.RESOURCE, uri));
      throw RpcException.invalidParams(
          "The limit of " + Subscription.MAX_TOPICS + " subscriptions is reached.");
    }
    return keep(nameFor(uri), Json.of(uri).toString());
  }

  Future<Void> unsubscribed(String uri) {
    return facts.has(nameFor(uri)) ? keep(nameFor(uri), "") : Future.succeededFuture();
  }

  private static String nameFor(String uri) {
    return Fact.FOLLOWS + Digests.sha256(uri);
  }

  private static Topic topic(String value) {
    return new Topic(Topic.Kind.RESOURCE, Json.parse(value).plain());
  }

  /** It fails for an isolated server on another node, which follows for itself. */
  private Future<Void> follow(String value) {
    return session.subscription.follow(
        topic(value), new AbsentCaller(session.identity(), session, around.arrival));
  }

  private Future<Void> followAll() {
    session.followLists();
    return Futures.allEnded(facts.followed().stream().map(this::follow).toList());
  }

  /** Takes the stream over. It starts to follow while the node that had it is told to stop. */
  Future<Void> takeStream() {
    return Futures.allEnded(List.of(claim(Fact.STREAM), atMostAMoment(followAll())));
  }

  private Future<Void> atMostAMoment(Future<Void> work) {
    return Futures.atMost(around.gateway.vertx(), WAIT_MILLIS, work);
  }

  boolean hasStream() {
    return nodeWith(Fact.STREAM).equals(cluster().self());
  }

  /** Sends a message to the node that has the stream. False if no other running node has it. */
  boolean pass(Message message) {
    if (!cluster().others().contains(nodeWith(Fact.STREAM))) {
      return false;
    }
    outbox =
        outbox != null
            ? outbox
            : new Outbox(around.arrival.courier(), id, () -> nodeWith(Fact.STREAM));
    return outbox.add(message);
  }

  /** The node for the session's isolated connections and tasks. If it has gone, a new one. */
  String home() {
    String home = nodeWith(Fact.HOME);
    return home.equals(cluster().self()) || cluster().others().contains(home)
        ? home
        : Arrival.nodeFor(cluster(), id);
  }

  void settleHere() {
    claim(Fact.HOME);
  }

  private String nodeWith(String name) {
    String opener = cluster().nodeOf(id);
    // A session that was opened before the move to a cluster names no node.
    return facts.has(name) ? facts.value(name) : id.startsWith(opener) ? opener : "";
  }

  private Cluster cluster() {
    return around.arrival.courier().cluster;
  }

  /** Since the last use on any node, as far as that has been stored. */
  long idleMillis(long now) {
    return Math.min(session.idleMillis(), now - storedActivity());
  }

  /** Stores when the session was last used, if that is news and the stored time is this old. */
  Future<Void> noteActivity(long now, long lagMillis) {
    long usedAt = now - session.idleMillis();
    boolean isNews = facts.latest() == 0 || usedAt > storedActivity() + JITTER_MILLIS;
    if (!isNews || now - storedActivity() < lagMillis) {
      return Future.succeededFuture();
    }
    Fact fact = new Fact(id, Fact.ACTIVE, Fact.YES, usedAt);
    facts.add(fact);
    return around.store.save(fact);
  }

  private long storedActivity() {
    return Math.max(issuedAt, facts.latest());
  }
}
