package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one search within its scope. Listing a wide scope would take longer than the search, so the
 * best passages are asked about first, and the scope is listed only once it proves narrow.
 */
final class Sieve {
  private static final int BATCH = 256;
  private static final int MOST_ASKED = 16 * BATCH;
  private static final int NARROW_IS_ONE_IN = 25;
  private static final String SOURCES = "SELECT s.id, s.first_id, s.last_id FROM ";

  private record Source(String id, long first, long last) {}

  private final Sql sql;
  private final Scope scope;
  private final TreeMap<Long, Source> admitted = new TreeMap<>();
  private boolean listed;

  Sieve(Sql sql, Scope scope) {
    this.sql = sql;
    this.scope = scope;
  }

  /** The best passage of each of the best sources in the scope. */
  List<Long> best(List<Scored> scores, int sources) throws SQLException {
    PriorityQueue<Scored> queue = new PriorityQueue<>(listed ? admittedOf(scores) : scores);
    Map<Source, Long> best = new LinkedHashMap<>();
    for (int asked = BATCH; best.size() < sources && !queue.isEmpty(); asked += BATCH) {
      List<Long> batch = new ArrayList<>();
      while (batch.size() < BATCH && !queue.isEmpty()) {
        batch.add(queue.remove().passage());
      }
      ask(batch);
      for (long passage : batch) {
        Source source = sourceOf(passage);
        if (source != null && best.size() < sources) {
          best.putIfAbsent(source, passage);
        }
      }
      if (!listed
          && !queue.isEmpty()
          && (best.size() * NARROW_IS_ONE_IN < asked || asked >= MOST_ASKED)) {
        list();
        queue = new PriorityQueue<>(admittedOf(queue));
      }
    }
    return List.copyOf(best.values());
  }

  private List<Scored> admittedOf(Collection<Scored> scores) {
    BitSet ids = new BitSet();
    admitted.values().forEach(source -> ids.set((int) source.first, (int) source.last + 1));
    return scores.stream().filter(scored -> ids.get((int) scored.passage())).toList();
  }

  private @Nullable Source sourceOf(long passage) {
    Map.Entry<Long, Source> before = admitted.floorEntry(passage);
    return before != null && passage <= before.getValue().last ? before.getValue() : null;
  }

  private void ask(List<Long> passages) throws SQLException {
    if (!listed) {
      admit(
          "search_sources s WHERE s.id IN (SELECT source FROM passages WHERE id IN "
              + Passage.placeholders(passages)
              + ") AND EXISTS (SELECT 1 FROM ("
              + scope.select()
              + ") f WHERE f.id = s.id)",
          Stream.concat(passages.stream(), scope.values().stream()).toArray());
    }
  }

  private void list() throws SQLException {
    admit(
        "search_sources s WHERE s.id IN (SELECT id FROM (" + scope.select() + ") f)",
        scope.values().toArray());
    listed = true;
  }

  private void admit(String from, Object[] values) throws SQLException {
    sql.query(
            SOURCES + from,
            row -> new Source(row.getString(1), row.getLong(2), row.getLong(3)),
            values)
        .forEach(source -> admitted.put(source.first, source));
  }
}
