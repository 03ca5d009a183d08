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
  static final long LEASE_MILLIS = 10_000;

  /** Takes the model twice. */
  private static final String LAST_TAKEN =
      "(SELECT COALESCE(MAX(passage), 0) FROM (SELECT MAX(passage) AS passage FROM passage_vectors WHERE model = ?"
          + " UNION ALL SELECT MAX(passage) FROM passage_leases WHERE model = ?) each_kind)";

  private static final String LEASED = "passage_leases WHERE model = ?";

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
            model,
            Embedder.BATCH - ids.size()));
    sql.batch(
        "INSERT INTO passage_leases (passage, model, leased_until) VALUES (?, ?, ?)"
            + " ON CONFLICT (passage, model) DO UPDATE SET leased_until = excluded.leased_until",
        ids,
        id -> List.of(id, model, now + LEASE_MILLIS));
    return Passage.load(sql, ids);
  }

  /** A passage that is gone, or was embedded by another meanwhile, has no lease and is left out. */
  static void fulfil(Sql sql, String model, List<Passage> passages, List<Vector> vectors)
      throws SQLException {
    sql.batch(
        "INSERT INTO passage_vectors (passage, model, vector) SELECT passage, model, ? FROM "
            + LEASED
            + " AND passage = ?",
        IntStream.range(0, passages.size()).boxed().toList(),
        i -> List.of(vectors.get(i).bytes(), model, passages.get(i).id()));
    sql.batch(
        "DELETE FROM " + LEASED + " AND passage = ?",
        passages,
        passage -> List.of(model, passage.id()));
  }

  /** A time that has passed gives them up. */
  static void holdUntil(Sql sql, String model, List<Passage> passages, long millis)
      throws SQLException {
    sql.batch(
        "UPDATE passage_leases SET leased_until = ? WHERE model = ? AND passage = ?",
        passages,
        passage -> List.of(millis, model, passage.id()));
  }

  /** The id up to which every passage has its vector. */
  static long settled(Sql sql, String model) throws SQLException {
    return number(
        sql,
        "SELECT COALESCE((SELECT MIN(passage) - 1 FROM " + LEASED + "), " + LAST_TAKEN + ")",
        model,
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
        model,
        first,
        last);
  }

  static long number(Sql sql, String statement, Object... values) throws SQLException {
    return sql.first(statement, row -> row.getLong(1), values).orElse(0L);
  }
}
