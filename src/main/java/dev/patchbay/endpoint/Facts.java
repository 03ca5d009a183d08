package dev.patchbay.endpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The facts that now hold for one session. */
final class Facts {
  /** Long enough for an earlier fact that is still on its way to be known as stale. */
  private static final long RETRACTION_MILLIS = 60_000;

  private final Map<String, Fact> byName = new HashMap<>(2);
  private long latest;

  /** False if it is no news. */
  boolean add(Fact fact) {
    Fact known = byName.get(fact.name());
    if (known != null && !fact.replaces(known)) {
      return false;
    }
    if (fact.name().equals(Fact.ENDED)) {
      byName.clear();
    } else if (fact.value().isEmpty()) {
      byName
          .values()
          .removeIf(old -> old.value().isEmpty() && old.at() < fact.at() - RETRACTION_MILLIS);
    }
    byName.put(fact.name(), fact);
    latest = Math.max(latest, fact.at());
    return true;
  }

  /** Empty if there is none. */
  String value(String name) {
    Fact fact = byName.get(name);
    return fact == null ? "" : fact.value();
  }

  boolean has(String name) {
    return !value(name).isEmpty();
  }

  /** The values of the session's subscriptions. */
  List<String> followed() {
    return byName.values().stream()
        .filter(fact -> fact.name().startsWith(Fact.FOLLOWS) && !fact.value().isEmpty())
        .map(Fact::value)
        .toList();
  }

  /** A time for a new fact that makes it hold, even if another node's clock is ahead. */
  long timeFor(String name) {
    Fact known = byName.get(name);
    return Math.max(System.currentTimeMillis(), known == null ? 0 : known.at() + 1);
  }

  /** When the last one came about; 0 if there is none. */
  long latest() {
    return latest;
  }
}
