package dev.patchbay.console.signin;

import dev.patchbay.console.Tickets;
import dev.patchbay.io.Digests;
import dev.patchbay.store.StoreException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The one-time links that sign the operator in. */
public final class OperatorLinks {
  private static final String PURPOSE = "operator";

  /** The hash of this process's first link, if the store does not have it, and when it ends. */
  private static final Map<String, Long> HELD = new ConcurrentHashMap<>();

  private final Tickets tickets;

  public OperatorLinks(Tickets tickets) {
    this.tickets = tickets;
  }

  /** A link that every Patchbay on this store takes. */
  public String stored(String baseUrl) {
    String token = Tickets.newToken();
    tickets.issue(PURPOSE, token, "");
    return baseUrl + "/sign-in?link=" + token;
  }

  /** Makes no database, and does without one that cannot be written. */
  public String atStart(String baseUrl) {
    try {
      return tickets.store().exists() ? stored(baseUrl) : heldHere(baseUrl);
    } catch (StoreException e) {
      return heldHere(baseUrl);
    }
  }

  private static String heldHere(String baseUrl) {
    String token = Tickets.newToken();
    HELD.put(Digests.sha256(token), System.currentTimeMillis() + Tickets.LIFETIME.toMillis());
    return baseUrl + "/sign-in?link=" + token;
  }

  boolean redeem(String token) {
    Long end = HELD.remove(Digests.sha256(token));
    return end != null
        ? System.currentTimeMillis() < end
        : tickets.redeem(PURPOSE, token).isPresent();
  }
}
