package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** FTS5 scores the keywords, and the vectors are compared in memory. */
final class SqliteRetriever implements Retriever {
  private static final String MATCHES = " FROM passage_terms WHERE passage_terms MATCH ?";
  private static final String SCORES =
      "SELECT rowid, -bm25(passage_terms, " + Bm25.LABEL_WEIGHT + ", 1)" + MATCHES;

  /** The plus keeps SQLite from running the match anew for each row. */
  private static final String SCORES_AMONG = SCORES + " AND +rowid IN ";

  private @Nullable Vectors vectors;

  @Override
  public void addTerms(Sql sql, List<Passage> passages) throws SQLException {
    sql.batch(
        "INSERT INTO passage_terms (rowid, label, body) VALUES (?, ?, ?)",
        passages,
        passage ->
            List.of(
                passage.id(),
                String.join(" ", Terms.texts(passage.label())),
                String.join(" ", Terms.texts(passage.section().text()))));
  }

  @Override
  public Lookup lookUp(List<String> terms, Scope scope, int sources) {
    return new Sifted(terms, new Sieve(scope, sources));
  }

  private synchronized Vectors vectorsOf(Sql sql, String model, int size) throws SQLException {
    if (vectors == null || !vectors.canServe(sql, model, size)) {
      vectors = new Vectors(model, size);
    }
    vectors.catchUp(sql);
    return vectors;
  }

  /** A term has no quotes of its own. */
  private static String anyOf(List<String> terms) {
    return terms.stream().collect(Collectors.joining("\" OR \"", "\"", "\""));
  }

  /** Scores the passages of every scope, which is quicker than asking about each. */
  private final class Sifted implements Lookup {
    private final List<String> terms;
    private final Sieve sieve;
    private Scores byKeywords = new Scores(0);

    Sifted(List<String> terms, Sieve sieve) {
      this.terms = terms;
      this.sieve = sieve;
    }

    @Override
    public Map<String, Long> passagesWithEachTerm(Sql sql) throws SQLException {
      Map<String, Long> counts = new HashMap<>();
      for (String term : terms) {
        counts.put(term, Leases.number(sql, "SELECT COUNT(*)" + MATCHES, anyOf(List.of(term))));
      }
      return counts;
    }

    @Override
    public List<Long> bestWithAnyOf(Sql sql, List<String> needed) throws SQLException {
      return needed.size() == terms.size()
          ? best(sql, SCORES, anyOf(terms))
          : best(sql, SCORES_AMONG + "(SELECT rowid" + MATCHES + ")", anyOf(terms), anyOf(needed));
    }

    @Override
    public List<Long> bestOfNarrowScope(Sql sql) throws SQLException {
      String passages = Arrays.toString(sieve.allPassages(sql));
      return best(sql, SCORES_AMONG + "(SELECT value FROM json_each(?))", anyOf(terms), passages);
    }

    private List<Long> best(Sql sql, String statement, Object... values) throws SQLException {
      Scores scores = new Scores(0);
      sql.query(
          statement,
          row -> {
            scores.add(row.getLong(1), row.getDouble(2));
            return true;
          },
          values);
      byKeywords = scores;
      return sieve.best(sql, scores);
    }

    @Override
    public List<Long> nearest(Sql sql, String model, Vector query) throws SQLException {
      return sieve.best(sql, vectorsOf(sql, model, query.size()).compareWith(query));
    }

    @Override
    public Map<Long, Double> bm25(Sql sql, Collection<Long> passages) {
      return Scored.byPassage(byKeywords.best(passages.size(), passages::contains));
    }
  }
}
