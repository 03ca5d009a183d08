package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One search on PostgreSQL, which scores, filters and cuts, and sends only the best. */
final class PostgresLookup implements Retriever.Lookup {
  /** The most that pgvector's index gives for one question. */
  private static final int NEIGHBOURS = 1000;

  /** As in FTS5, for a term that half the passages have. */
  private static final double LEAST_RARITY = 1e-6;

  /**
   * The score that FTS5 gives, as {@code ts_rank} knows nothing of rarity. Marking the search's
   * terms, and keeping only the marked, saves unpacking all the others.
   */
  private static final String KEYWORD_SCORES =
      """
      SELECT passage, source, (
        SELECT SUM(rarities[array_position(wanted, lexeme)] * positions[1] * (k1 + 1)
          / (positions[1] + k1 * (1 - b + b * length / usual_length)))
        FROM unnest(ts_filter(setweight(terms, 'A', wanted), '{a}'))) AS score
      FROM passage_terms,
        (VALUES (?::text[], ?::float8[], ?, ?, ?)) search (wanted, rarities, usual_length, k1, b)
      WHERE\s""";

  private final Census census;
  private final List<String> terms;
  private final Scope scope;
  private final int sources;
  private List<Object> weights = List.of();

  PostgresLookup(Census census, List<String> terms, Scope scope, int sources) {
    this.census = census;
    this.terms = terms;
    this.scope = scope;
    this.sources = sources;
  }

  @Override
  public Map<String, Long> passagesWithEachTerm(Sql sql) throws SQLException {
    long last = Index.lastId(sql);
    Census.Count all = census.ofAll(sql, last);
    Map<String, Long> counts = new HashMap<>();
    double[] rarities = new double[terms.size()];
    for (int i = 0; i < rarities.length; i++) {
      long having = census.passagesWith(sql, last, terms.get(i));
      counts.put(terms.get(i), having);
      double odds = (all.passages() - having + 0.5) / (having + 0.5);
      rarities[i] = odds > 1 ? Math.log(odds) : LEAST_RARITY;
    }
    weights =
        List.of(
            terms.toArray(String[]::new), rarities, Math.max(1, all.meanLength()), Bm25.K1, Bm25.B);
    return counts;
  }

  @Override
  public List<Long> bestWithAnyOf(Sql sql, List<String> needed) throws SQLException {
    String any = needed.stream().map(PostgresRetriever::quoted).collect(Collectors.joining("|"));
    return best(sql, KEYWORD_SCORES + "terms @@ ?::tsquery", weightsAnd(any));
  }

  @Override
  public List<Long> bestOfNarrowScope(Sql sql) throws SQLException {
    return bestWithAnyOf(sql, terms);
  }

  @Override
  public Map<Long, Double> bm25(Sql sql, Collection<Long> passages) throws SQLException {
    long[] ids = passages.stream().mapToLong(id -> id).toArray();
    return Scored.byPassage(
        sql.query(
            KEYWORD_SCORES + "passage = ANY (?)",
            row -> new Scored(row.getLong("passage"), row.getDouble("score")),
            weightsAnd(ids).toArray()));
  }

  private List<Object> weightsAnd(Object last) {
    return Stream.concat(weights.stream(), Stream.of(last)).toList();
  }

  /**
   * The index knows no scope. If too few of its neighbours lie in this one, better passages may be
   * past the last of them, so all in the scope are compared.
   */
  @Override
  public List<Long> nearest(Sql sql, String model, Vector query) throws SQLException {
    String distances =
        "SELECT passage, embedding::halfvec("
            + query.size()
            + ") <=> (SELECT as_embedding(?)) AS distance"
            + StoredVectors.OF_MODEL;
    String scores =
        "SELECT passage, source, -distance AS score FROM (%s) d JOIN passages ON id = passage";
    List<Object> values = List.of(query.bytes(), model);
    sql.update("SET hnsw.ef_search = " + NEIGHBOURS);
    List<Long> near =
        best(sql, scores.formatted(distances + " ORDER BY distance LIMIT " + NEIGHBOURS), values);
    return near.size() == sources ? near : best(sql, scores.formatted(distances), values);
  }

  private List<Long> best(Sql sql, String scores, List<Object> values) throws SQLException {
    return sql.query(
        "SELECT passage FROM (SELECT DISTINCT ON (source) passage, score FROM ("
            + scores
            + ") scored WHERE source IN ("
            + scope.select()
            + ") ORDER BY source, score DESC, passage) best ORDER BY score DESC, passage LIMIT "
            + sources,
        row -> row.getLong(1),
        Stream.concat(values.stream(), scope.values().stream()).toArray());
  }
}
