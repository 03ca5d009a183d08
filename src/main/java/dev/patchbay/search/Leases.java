package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Shares out the passages that a model has yet to embed, among threads and processes. They are
 * taken in the order of their ids, and one whose taker has died is taken again.
 */
final class Leases {
  private static final long LEASE_MILLIS = 10_000;
  private static final String LAST_TAKEN =
      "(SELECT COALESCE(MAX(passage), 0) FROM passage_vectors WHERE model = ?)";
  private static final String LEASED = "passage_vectors WHERE model = ? AND vector IS NULL";

  private Leases() {}

  static List<Passage> take(Sql sql, String model) throws SQLException {
    long now = System.currentTimeMillis();
    List<Long> ids =
        new ArrayList<>(
            sql.query(
                "SELECT passage FROM " + LEASED + " AND leased_until < ? LIMIT ?",
                row -> row.getLong(1),
                model,
                now,
                Embedder.BATCH));
    ids.addAll(
        sql.query(
            "SELECT id FROM passages WHERE id > " + LAST_TAKEN + " ORDER BY id LIMIT ?",
            row -> row.getLong(1),
            model,
            Embedder.BATCH - ids.size()));
    sql.batch(
        "INSERT INTO passage_vectors (passage, model, leased_until) VALUES (?, ?, ?)"
            + " ON CONFLICT (passage, model) DO UPDATE SET leased_until = excluded.leased_until",
        ids,
        id -> List.of(id, model, now + LEASE_MILLIS));
    return Passage.load(sql, ids);
  }

  static void fulfil(Sql sql, String model, List<Passage> passages, List<Vector> vectors)
      throws SQLException {
    sql.batch(
        "UPDATE passage_vectors SET vector = ? WHERE passage = ? AND model = ?",
        IntStream.range(0, passages.size()).boxed().toList(),
        i -> List.of(vectors.get(i).bytes(), passages.get(i).id(), model));
  }

  static void giveUp(Sql sql, String model, List<Passage> passages) throws SQLException {
    sql.batch(
        "UPDATE passage_vectors SET leased_until = 0 WHERE passage = ? AND model = ?",
        passages,
        passage -> List.of(passage.id(), model));
  }

  /** The id up to which every passage has its vector. */
  static long settled(Sql sql, String model) throws SQLException {
    return number(
        sql,
        "SELECT COALESCE((SELECT MIN(passage) - 1 FROM " + LEASED + "), " + LAST_TAKEN + ")",
        model,
        model);
  }

  static boolean anyWait(Sql sql, String model) throws SQLException {
    return number(sql, "SELECT COALESCE(MAX(id), 0) FROM passages") > settled(sql, model);
  }

  /** How many passages with ids in the range have no vector. */
  static long waiting(Sql sql, String model, long first, long last) throws SQLException {
    return number(
        sql,
        "SELECT (SELECT COUNT(*) FROM "
            + LEASED
            + " AND passage BETWEEN ? AND ?) + (SELECT COALESCE(SUM(CASE WHEN first_id > taken"
            + " THEN last_id - first_id + 1 ELSE last_id - taken END), 0) FROM search_sources, (SELECT "
            + LAST_TAKEN
            + " AS taken) t WHERE first_id BETWEEN ? AND ? AND last_id > taken)",
        model,
        first,
        last,
        model,
        first,
        last);
  }

  private static long number(Sql sql, String statement, Object... values) throws SQLException {
    return sql.first(statement, row -> row.getLong(1), values).orElse(0L);
  }
}
