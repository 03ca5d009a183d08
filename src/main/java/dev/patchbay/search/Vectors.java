package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongToDoubleFunction;

/** One model's vectors of all passages, in memory. */
final class Vectors {
  /** Every vector against one query: as a list, and by passage. */
  record Comparison(List<Scored> scores, LongToDoubleFunction cosine) {
    static final Comparison NONE = new Comparison(List.of(), passage -> Ranker.UNKNOWN);
  }

  final String model;

  private final Map<Long, Vector> byPassage = new ConcurrentHashMap<>();

  /** No passage up to this one will get a vector that is not here. */
  private long settled;

  private int sizeWhenSwept;

  Vectors(String model) {
    this.model = model;
  }

  /** Takes in what any process has embedded since the last time. */
  synchronized void catchUp(Sql sql) throws SQLException {
    long settledNow = Leases.settled(sql, model);
    sql.query(
        "SELECT passage, vector FROM passage_vectors WHERE model = ? AND passage > ? AND vector IS NOT NULL",
        row -> byPassage.put(row.getLong(1), new Vector(row.getBytes(2))) == null,
        model,
        settled);
    settled = settledNow;
    // Removed passages are in no scope, and so cost only room.
    if (byPassage.size() > sizeWhenSwept + sizeWhenSwept / 4) {
      byPassage
          .keySet()
          .retainAll(
              new HashSet<>(
                  sql.query(
                      "SELECT passage FROM passage_vectors WHERE model = ?",
                      row -> row.getLong(1),
                      model)));
      sizeWhenSwept = byPassage.size();
    }
  }

  boolean isEmpty() {
    return byPassage.isEmpty();
  }

  Comparison compareWith(Vector query) {
    List<Scored> scores = new ArrayList<>(byPassage.size());
    byPassage.forEach((passage, vector) -> scores.add(new Scored(passage, vector.cosine(query))));
    return new Comparison(scores, passage -> cosine(passage, query));
  }

  private double cosine(long passage, Vector query) {
    Vector vector = byPassage.get(passage);
    return vector == null ? Ranker.UNKNOWN : vector.cosine(query);
  }
}
