package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The legacy sessions of HTTP clients that this node holds. It lets go of one that has been idle on
 * all nodes for too long, or whose client is no longer let in.
 */
final class Sessions {
  private static final long SWEEP_MILLIS = 500;

  private final Replica.Surroundings around;
  private final Gateway gateway;
  private final Admission admission;
  private final AbsentSessions absent;
  private final Map<String, ClientSession> sessions = new HashMap<>();
  private final Sweep expiry;

  Sessions(Replica.Surroundings around, Admission admission) {
    this.around = around;
    this.admission = admission;
    this.gateway = around.gateway();
    this.absent = new AbsentSessions(gateway, around.store(), cluster());
    this.expiry = new Sweep(gateway.vertx(), SWEEP_MILLIS, this::sweep);
    around.store().follow(this::learn);
  }

  static RpcException unknown() {
    return RpcException.invalidRequest(
            "The session is unknown or has ended. Send initialize again.")
        .status(404);
  }

  /** An id that is a session once it is used. Most never come back, and cost nothing. */
  String offer(Identity identity) {
    return SessionId.issue(cluster(), identity, SessionId.ABOUT_NOTHING);
  }

  /** Opens the session that an {@code initialize} asks for. */
  Replica open(Identity identity, Fields params) {
    requireRoom(identity);
    String id = SessionId.issue(cluster(), identity, LegacyEra.about(params));
    Replica replica = new Replica(around, id, System.currentTimeMillis(), new Facts(), identity);
    if (around.arrival().isInCluster()) {
      replica.session.questions.nameBy(cluster());
    }
    hold(id, replica.session);
    return replica;
  }

  /** Opens a session that lives and ends with one stream. */
  ClientSession openPinned(String id, Identity identity) {
    requireRoom(identity);
    ClientSession session = new ClientSession(gateway, identity, null);
    hold(id, session);
    return session;
  }

  private void requireRoom(Identity identity) {
    if (identity.isPublic()) {
      throw Admission.keyNeeded();
    }
    int max = gateway.limits().maxSessions();
    if (sessions.size() >= max) {
      throw RpcException.limitReached(
          503, 1, "The limit of " + max + " sessions (limits.maxSessions) is reached.");
    }
  }

  private void hold(String id, ClientSession session) {
    sessions.put(id, session);
    session.onEnd(
        () -> {
          sessions.remove(id);
          Replica replica = session.replica();
          if (replica != null) {
            absent.remember(id, replica.facts);
          }
        });
    expiry.arm();
  }

  @Nullable ClientSession held(@Nullable String id) {
    return sessions.get(id);
  }

  /** Null unless this node holds the session. To anyone but its owner, it does not exist. */
  @Nullable ClientSession use(String id, Identity identity) {
    ClientSession session = sessions.get(id);
    if (session == null
        || session.replica() == null
        || !session.identity().id().equals(identity.id())) {
      return null;
    }
    session.touch();
    return session;
  }

  /**
   * Takes the session up if this node does not hold it yet. Fails unless it is the client's, and
   * lives.
   */
  Future<Replica> find(String text, Identity identity) {
    ClientSession known = use(text, identity);
    if (known != null) {
      return Future.succeededFuture(known.replica());
    }
    SessionId id = SessionId.read(text, identity).orElse(null);
    return id == null
        ? Future.failedFuture(unknown())
        : absent.lookUp(id).map(lives -> restore(id, identity, lives));
  }

  private Replica restore(SessionId id, Identity identity, boolean lives) {
    // Another request may have taken it up meanwhile.
    ClientSession known = use(id.text(), identity);
    if (known != null) {
      return Objects.requireNonNull(known.replica());
    }
    if (!lives) {
      throw unknown();
    }
    requireRoom(identity);
    Replica replica =
        new Replica(around, id.text(), id.issuedAt(), absent.take(id.text()), identity);
    hold(id.text(), replica.session);
    replica.restore(id.about());
    return replica;
  }

  /** Takes news from another node or from the store. Succeeds once it has taken effect. */
  Future<Void> learn(Fact fact) {
    ClientSession session = sessions.get(fact.session());
    Replica replica = session == null ? null : session.replica();
    if (replica != null) {
      return replica.learn(fact);
    }
    absent.learn(fact);
    return Future.succeededFuture();
  }

  int count() {
    return sessions.size();
  }

  private Cluster cluster() {
    return around.arrival().courier().cluster;
  }

  private boolean sweep() {
    long now = System.currentTimeMillis();
    long idleLimit = gateway.limits().sessionIdle().toMillis();
    long lag = absent.trustedMillis() / 4;
    for (ClientSession session : List.copyOf(sessions.values())) {
      Replica replica = session.replica();
      long idle = replica == null ? session.idleMillis() : replica.idleMillis(now);
      if (idle >= idleLimit || !admission.stillAdmits(session.identity())) {
        session.end();
      } else if (replica != null) {
        replica.noteActivity(now, lag);
      }
    }
    return !sessions.isEmpty();
  }

  /** The sessions live on, for other nodes and the next start. */
  Future<Void> letGo() {
    long now = System.currentTimeMillis();
    List<Future<Void>> stored = new ArrayList<>();
    for (ClientSession session : List.copyOf(sessions.values())) {
      Replica replica = session.replica();
      if (replica != null) {
        stored.add(replica.noteActivity(now, absent.trustedMillis() / 30));
      }
      session.end();
    }
    return Futures.allEnded(stored);
  }
}
