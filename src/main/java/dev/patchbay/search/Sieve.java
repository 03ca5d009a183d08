package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one search within its scope. Listing a wide scope would take longer than the search, so the
 * best passages are asked about first, and the scope is listed only if too many would have to be.
 */
final class Sieve {
  /** So many sources are listed in the time that it takes to ask about one for each score. */
  private static final int COST_OF_ASKING = 16;

  private static final String SOURCES = "SELECT s.first_id, s.last_id FROM search_sources s WHERE ";

  /** The ids of its passages. */
  private record Source(long first, long last) {}

  private final Scope scope;
  private final int wanted;
  private final TreeMap<Long, Source> admitted = new TreeMap<>();
  private final Set<Long> asked = new HashSet<>();
  private boolean listed;

  Sieve(Scope scope, int wanted) {
    this.scope = scope;
    this.wanted = wanted;
  }

  /** The best passage of each of the best sources in the scope. */
  List<Long> best(Sql sql, Scores scores) throws SQLException {
    int depth = wanted + wanted / 4;
    while (true) {
      if (!listed && (long) depth * COST_OF_ASKING > allSources(sql)) {
        list(sql);
      }
      List<Long> top =
          scores.best(depth, passage -> !listed || sourceOf(passage) != null).stream()
              .map(Scored::passage)
              .toList();
      ask(sql, top);
      List<Long> best = firstOfEachSource(top);
      if (best.size() == wanted || top.size() < depth) {
        return best;
      }
      depth = (int) Math.min(Integer.MAX_VALUE, 1.25 * depth * wanted / Math.max(1, best.size()));
    }
  }

  private static long allSources(Sql sql) throws SQLException {
    return Leases.number(sql, "SELECT COUNT(*) FROM search_sources");
  }

  long[] allPassages(Sql sql) throws SQLException {
    list(sql);
    return admitted.values().stream()
        .flatMapToLong(source -> LongStream.rangeClosed(source.first, source.last))
        .toArray();
  }

  private void list(Sql sql) throws SQLException {
    if (!listed) {
      admit(sql, "s.id IN (SELECT id FROM (" + scope.select() + ") f)", List.of());
      listed = true;
    }
  }

  private List<Long> firstOfEachSource(List<Long> passages) {
    Map<Source, Long> best = new LinkedHashMap<>();
    for (long passage : passages) {
      Source source = sourceOf(passage);
      if (source != null && best.size() < wanted) {
        best.putIfAbsent(source, passage);
      }
    }
    return List.copyOf(best.values());
  }

  private @Nullable Source sourceOf(long passage) {
    Map.Entry<Long, Source> before = admitted.floorEntry(passage);
    return before != null && passage <= before.getValue().last ? before.getValue() : null;
  }

  private void ask(Sql sql, List<Long> passages) throws SQLException {
    List<Long> unknown =
        passages.stream().filter(id -> sourceOf(id) == null && asked.add(id)).toList();
    if (!unknown.isEmpty()) {
      admit(
          sql,
          "s.first_id IN (SELECT (SELECT MAX(first_id) FROM search_sources WHERE first_id <= value) FROM json_each(?)) AND EXISTS (SELECT 1 FROM ("
              + scope.select()
              + ") f WHERE f.id = s.id)",
          List.of(unknown.toString()));
    }
  }

  private void admit(Sql sql, String condition, List<String> values) throws SQLException {
    sql.query(
            SOURCES + condition,
            row -> new Source(row.getLong(1), row.getLong(2)),
            Stream.concat(values.stream(), scope.values().stream()).toArray())
        .forEach(source -> admitted.put(source.first, source));
  }
}
