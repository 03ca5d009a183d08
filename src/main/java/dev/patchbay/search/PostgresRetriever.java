package dev.patchbay.search;

import dev.patchbay.io.Digests;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Keeps the terms in a {@code tsvector} and the vectors in pgvector, and none of them in memory.
 */
final class PostgresRetriever implements Retriever {
  /** pgvector indexes no longer vector. */
  private static final int MOST_INDEXED_DIMENSIONS = 4000;

  private final Census census = new Census();

  /** Terms arrive analysed, so PostgreSQL parses none. A term's one position holds its count. */
  @Override
  public void addTerms(Sql sql, List<Passage> passages) throws SQLException {
    sql.batch(
        "INSERT INTO passage_terms (passage, source, length, terms) VALUES (?, ?, ?, ?::tsvector)",
        passages,
        passage -> {
          List<String> label = Terms.texts(passage.label());
          List<String> body = Terms.texts(passage.section().text());
          String terms =
              Bm25.Bag.of(label, body).counts().entrySet().stream()
                  .map(count -> quoted(count.getKey()) + ":" + count.getValue())
                  .collect(Collectors.joining(" "));
          return List.of(passage.id(), passage.source(), label.size() + body.size(), terms);
        });
  }

  /** A term has no quotes or backslashes of its own. */
  static String quoted(String term) {
    return "'" + term + "'";
  }

  /** An index holds vectors of one size, so each model has its own. */
  @Override
  public void expectVectors(Sql sql, String model, int size) throws SQLException {
    String name = "passage_vectors_near_" + Digests.sha256(model).substring(0, 16);
    sql.update("DROP INDEX IF EXISTS " + name);
    if (size <= MOST_INDEXED_DIMENSIONS) {
      // A definition takes no bound values, so PostgreSQL quotes this one.
      String literal =
          sql.first("SELECT quote_literal(?)", row -> row.getString(1), model).orElseThrow();
      sql.update(
          "CREATE INDEX %s ON passage_vectors USING hnsw ((embedding::halfvec(%s)) halfvec_cosine_ops) WHERE model = %s"
              .formatted(name, size, literal));
    }
  }

  @Override
  public Lookup lookUp(List<String> terms, Scope scope, int sources) {
    return new PostgresLookup(census, terms, scope, sources);
  }
}
