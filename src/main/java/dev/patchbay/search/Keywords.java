package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** BM25 over the passages' terms, and all of the index that is particular to SQLite. */
final class Keywords {
  /** How much a term in a title or heading counts, against one in the text. */
  static final int LABEL_WEIGHT = 2;

  private static final int AFFORDABLE_MATCHES = 10_000;
  private static final String SCORES =
      "SELECT rowid, -bm25(passage_terms, "
          + LABEL_WEIGHT
          + ", 1) FROM passage_terms WHERE passage_terms MATCH ?";

  private record Count(String term, long passages) {}

  private Keywords() {}

  /** A trigger removes the terms with their passage. */
  static void add(Sql sql, List<Passage> passages) throws SQLException {
    sql.batch(
        "INSERT INTO passage_terms (rowid, label, body) VALUES (?, ?, ?)",
        passages,
        passage ->
            List.of(
                passage.id(),
                String.join(" ", Terms.texts(passage.label())),
                String.join(" ", Terms.texts(passage.section().text()))));
  }

  /**
   * The rarest terms, as many as it is quick to score every passage of. A passage with none of them
   * is unlikely to be among the best.
   */
  static List<String> rarest(Sql sql, List<String> terms) throws SQLException {
    List<Count> counts = new ArrayList<>();
    for (String term : terms) {
      counts.add(
          new Count(
              term,
              sql.first(
                      "SELECT doc FROM passage_term_counts WHERE term = ?",
                      row -> row.getLong(1),
                      term)
                  .orElse(0L)));
    }
    counts.sort(Comparator.comparingLong(Count::passages));
    List<String> rarest = new ArrayList<>();
    long matches = 0;
    for (Count count : counts) {
      if (matches == 0 || matches + count.passages <= AFFORDABLE_MATCHES) {
        rarest.add(count.term);
        matches += count.passages;
      }
    }
    return rarest;
  }

  /** Scores by all the terms each passage that has one of those {@code needed}. */
  static List<Scored> score(Sql sql, List<String> terms, List<String> needed) throws SQLException {
    Sql.Row<Scored> reader = row -> new Scored(row.getLong(1), row.getDouble(2));
    if (terms.isEmpty()) {
      return List.of();
    }
    // The plus keeps SQLite from running the outer match anew for each row.
    return needed.size() == terms.size()
        ? sql.query(SCORES, reader, anyOf(terms))
        : sql.query(
            SCORES + " AND +rowid IN (SELECT rowid FROM passage_terms WHERE passage_terms MATCH ?)",
            reader,
            anyOf(terms),
            anyOf(needed));
  }

  /** A term has no quotes of its own. */
  private static String anyOf(List<String> terms) {
    return terms.stream().collect(Collectors.joining("\" OR \"", "\"", "\""));
  }
}
