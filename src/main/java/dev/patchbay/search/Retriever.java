package dev.patchbay.search;

import dev.patchbay.store.Dialect;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What each database does in its own way: finding the candidates that {@link Search} ranks. */
interface Retriever {
  /** One search. Each list has the best passage of each of the best sources in its scope. */
  interface Lookup {
    /** Counts those of every scope. It is the first to be called. */
    Map<String, Long> passagesWithEachTerm(Sql sql) throws SQLException;

    /** By the BM25 score for all the search's terms, of the passages with one of these. */
    List<Long> bestWithAnyOf(Sql sql, List<String> needed) throws SQLException;

    /** The same with no term needed, for a scope in which that found too few. */
    List<Long> bestOfNarrowScope(Sql sql) throws SQLException;

    List<Long> nearest(Sql sql, String model, Vector query) throws SQLException;

    /** May leave out the passages that have no score. */
    Map<Long, Double> bm25(Sql sql, Collection<Long> passages) throws SQLException;
  }

  static Retriever of(Dialect dialect) {
    return dialect == Dialect.POSTGRES ? new PostgresRetriever() : new SqliteRetriever();
  }

  /** The terms go when their passage does. */
  void addTerms(Sql sql, List<Passage> passages) throws SQLException;

  /** Call before a model's first vector is stored. */
  default void expectVectors(Sql sql, String model, int size) throws SQLException {}

  Lookup lookUp(List<String> terms, Scope scope, int sources);
}
