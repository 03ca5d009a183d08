package dev.patchbay.search;

import dev.patchbay.io.RecentMap;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The figures about all passages that BM25 needs, and PostgreSQL does not keep. Counting many takes
 * long, and such a count changes slowly, so it is used again for a while.
 */
final class Census {
  private static final int REMEMBERED = 10_000;
  private static final int QUICKLY_COUNTED = 1000;
  private static final double DRIFT = 0.01;

  /** Removals are noticed only by counting again. */
  private static final Duration KEPT = Duration.ofMinutes(10);

  record Count(long passages, double meanLength) {}

  private record Taken(Count count, long lastPassage, long nanos) {}

  private final Map<List<Object>, Taken> taken =
      Collections.synchronizedMap(new RecentMap<>(REMEMBERED));

  Count ofAll(Sql sql, long lastPassage) throws SQLException {
    return count(sql, lastPassage, "SELECT COUNT(*), AVG(length) FROM passage_terms");
  }

  long passagesWith(Sql sql, long lastPassage, String term) throws SQLException {
    String statement = "SELECT COUNT(*), 0 FROM passage_terms WHERE terms @@ ?::tsquery";
    return count(sql, lastPassage, statement, PostgresRetriever.quoted(term)).passages;
  }

  private Count count(Sql sql, long lastPassage, String statement, Object... values)
      throws SQLException {
    Taken earlier = taken.get(List.of(values));
    if (earlier != null
        && lastPassage - earlier.lastPassage <= DRIFT * earlier.count.passages
        && System.nanoTime() - earlier.nanos < KEPT.toNanos()) {
      return earlier.count;
    }
    Count count =
        sql.first(statement, row -> new Count(row.getLong(1), row.getDouble(2)), values)
            .orElseThrow();
    if (count.passages > QUICKLY_COUNTED) {
      taken.put(List.of(values), new Taken(count, lastPassage, System.nanoTime()));
    }
    return count;
  }
}
