package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.RecentMap;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The legacy sessions of HTTP clients. One ends when it is idle for too long, or its client is no
 * longer let in.
 */
final class Sessions {
  private static final int MAX_OFFERS = 4096;
  private static final long SWEEP_MILLIS = 500;

  private final Gateway gateway;
  private final Admission admission;
  private final Map<String, ClientSession> sessions = new HashMap<>();

  /**
   * Ids given to requests with no handshake. Most never come back, so they cost next to nothing.
   */
  private final Map<String, Long> offeredAt = new RecentMap<>(MAX_OFFERS);

  private final Sweep expiry;

  Sessions(Gateway gateway, Admission admission) {
    this.admission = admission;
    this.gateway = gateway;
    this.expiry = new Sweep(gateway.vertx(), SWEEP_MILLIS, this::endIdle);
  }

  static String newId() {
    return UUID.randomUUID().toString();
  }

  ClientSession open(String id, Identity identity) {
    if (identity.isPublic()) {
      throw Admission.keyNeeded();
    }
    int max = gateway.limits().maxSessions();
    if (sessions.size() >= max) {
      throw RpcException.limitReached(
          503, 1, "The limit of " + max + " sessions (limits.maxSessions) is reached.");
    }
    ClientSession session = new ClientSession(gateway, identity);
    sessions.put(id, session);
    session.onEnd(() -> sessions.remove(id));
    expiry.arm();
    return session;
  }

  /** An id that becomes a session if it is used. */
  String offer() {
    String id = newId();
    offeredAt.put(id, Sweep.now());
    return id;
  }

  /** To anyone but the one who opened it, a session does not exist. */
  ClientSession find(String id, Identity identity) {
    ClientSession session = sessions.get(id);
    if (session != null && session.identity().id().equals(identity.id())) {
      session.touch();
      return session;
    }
    Long offered = offeredAt.remove(id);
    if (offered == null || offered <= idleSince()) {
      throw RpcException.invalidRequest(
              "The session is unknown or has ended. Send initialize again.")
          .status(404);
    }
    return open(id, identity);
  }

  int count() {
    return sessions.size();
  }

  private long idleSince() {
    return Sweep.now() - gateway.limits().sessionIdle().toMillis();
  }

  private boolean endIdle() {
    long since = idleSince();
    sessions.values().stream()
        .filter(session -> session.isIdleSince(since) || !admission.stillAdmits(session.identity()))
        .toList()
        .forEach(ClientSession::end);
    return !sessions.isEmpty();
  }

  void endAll() {
    List.copyOf(sessions.values()).forEach(ClientSession::end);
  }
}
