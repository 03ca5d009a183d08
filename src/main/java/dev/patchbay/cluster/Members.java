package dev.patchbay.cluster;

import dev.patchbay.store.Store;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/**
 * The rows by which nodes find each other. A node whose count stands still for five of another's
 * beats is struck off by it. So no clocks are compared, and nobody is struck off while the database
 * is away. Every method blocks, and all are for one thread.
 */
final class Members {
  static final String TOPIC = "nodes";
  static final long BEAT_MILLIS = 2000;

  private static final int MISSED_BEATS = 5;

  record Member(String name, URI url, long beats) {}

  private final Store store;
  private final String self;
  private boolean joined;
  private Map<Member, Integer> missedBeats = Map.of();

  Members(Store store, String self) {
    this.store = store;
    this.self = self;
  }

  List<Member> others() {
    return store.query(
        "SELECT name, url, beats FROM nodes WHERE name <> ?",
        row -> new Member(row.getString(1), URI.create(row.getString(2)), row.getLong(3)),
        self);
  }

  /** Joins too, if this node is new or has been struck off. Gives the others. */
  List<Member> beat(URI url) {
    store.change(
        TOPIC,
        sql -> {
          if (sql.update("UPDATE nodes SET beats = beats + 1 WHERE name = ?", self) == 0) {
            // Whoever had this address before has stopped.
            if (sql.update("DELETE FROM nodes WHERE url = ?", url.toString()) > 0 && joined) {
              LoggerFactory.getLogger(Members.class)
                  .error(
                      "Another node has this one's address, {}. Give each its own --host or --node-url",
                      url);
            }
            sql.update(
                "INSERT INTO nodes (name, url, beats) VALUES (?, ?, 0)", self, url.toString());
            sql.announce(TOPIC);
          }
        });
    joined = true;
    Map<Member, Integer> before = missedBeats;
    missedBeats =
        others().stream()
            .collect(Collectors.toMap(other -> other, other -> before.getOrDefault(other, -1) + 1));
    missedBeats.forEach(
        (other, missed) -> {
          if (missed >= MISSED_BEATS) {
            remove(other.name);
          }
        });
    return List.copyOf(missedBeats.keySet());
  }

  void remove(String name) {
    store.change(
        TOPIC,
        sql -> {
          sql.update("DELETE FROM nodes WHERE name = ?", name);
          sql.announce(TOPIC);
        });
  }
}
