package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Futures;
import dev.patchbay.io.RecentMap;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What is known of the sessions that this node does not hold. It hears of every change, so it asks
 * the store only about a session that is older than its memory.
 */
final class AbsentSessions {
  private static final int REMEMBERED = 4096;
  private static final long STORE_WAIT_MILLIS = 2000;

  private final Gateway gateway;
  private final SessionStore store;
  private final Nodes nodes;
  private final Map<String, Facts> heard = new RecentMap<>(REMEMBERED);
  private long heardAllSince = System.currentTimeMillis();

  AbsentSessions(Gateway gateway, SessionStore store, Nodes nodes) {
    this.nodes = nodes;
    this.gateway = gateway;
    this.store = store;
  }

  /** How long an id shows by itself that its session has not expired. */
  long trustedMillis() {
    return Math.min(gateway.limits().sessionIdle().toMillis(), Fact.KEPT.toMillis());
  }

  void learn(Fact fact) {
    if (!fact.name().equals(Fact.ACTIVE)) {
      factsOf(fact.session()).add(fact);
    }
  }

  private Facts factsOf(String id) {
    Facts facts = heard.get(id);
    if (facts == null) {
      facts = new Facts();
      remember(id, facts);
    }
    return facts;
  }

  void remember(String id, Facts facts) {
    if (heard.size() == REMEMBERED) {
      heardAllSince = Math.max(heardAllSince, heard.values().iterator().next().latest());
    }
    heard.put(id, facts);
  }

  Facts take(String id) {
    return Objects.requireNonNullElseGet(heard.remove(id), Facts::new);
  }

  /**
   * Whether the session lives. While the store is away it does, unless it is known to have ended.
   */
  Future<Boolean> lookUp(SessionId id) {
    boolean isYoung = System.currentTimeMillis() - id.issuedAt() < trustedMillis();
    Facts known = heard.get(id.text());
    if (known != null && known.has(Fact.ENDED)) {
      return Future.succeededFuture(false);
    }
    long skew = nodes.isElsewhere(id.text()) ? SessionId.CLOCK_SKEW_MILLIS : 0;
    if (isYoung && id.issuedAt() - skew > heardAllSince) {
      return Future.succeededFuture(true);
    }
    Future<List<Fact>> stored = store.load(id.text());
    return Futures.atMost(gateway.vertx(), STORE_WAIT_MILLIS, stored)
        .map(
            waited -> {
              Facts facts = factsOf(id.text());
              if (stored.succeeded()) {
                stored.result().forEach(facts::add);
              }
              long idle = System.currentTimeMillis() - facts.latest();
              return !facts.has(Fact.ENDED)
                  && (isYoung
                      || !stored.succeeded()
                      || idle < gateway.limits().sessionIdle().toMillis());
            });
  }
}
