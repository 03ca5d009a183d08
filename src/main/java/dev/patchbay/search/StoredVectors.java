package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;

/** One model's vectors of passages, as either database holds them. */
record StoredVectors(Sql sql, String model) {
  static final String OF_MODEL = " FROM passage_vectors WHERE model = ?";

  /** That of each of them, or 0 while there are none. */
  int size() throws SQLException {
    return sql.first(
            "SELECT length(vector)" + OF_MODEL + " ORDER BY passage LIMIT 1",
            row -> row.getInt(1),
            model)
        .orElse(0);
  }

  Map<Long, Double> cosines(Collection<Long> passages, Vector query) throws SQLException {
    return Scored.byPassage(
        sql.query(
            "SELECT passage, vector"
                + OF_MODEL
                + " AND passage IN "
                + Passage.placeholders(passages),
            row -> new Scored(row.getLong(1), new Vector(row.getBytes(2)).cosine(query)),
            Stream.concat(Stream.of(model), passages.stream()).toArray()));
  }
}
