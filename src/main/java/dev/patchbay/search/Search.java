package dev.patchbay.search;

import dev.patchbay.search.Ranker.Candidate;
import dev.patchbay.search.Ranker.Ranked;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One search of the passages: the best by keywords and by meaning are gathered, and then ranked.
 */
final class Search {
  private static final int AFFORDABLE_MATCHES = 10_000;

  private final Query query;
  private final Retriever.Lookup lookup;
  private final int limit;
  private final Set<Long> gathered = new HashSet<>();
  private Map<Long, Double> cosines = Map.of();

  Search(Retriever retriever, Query query, Scope scope, int limit) {
    this.query = query;
    this.lookup = retriever.lookUp(query.terms(), scope, Math.max(limit, Ranker.DEPTH));
    this.limit = limit;
  }

  void gatherByKeywords(Sql sql) throws SQLException {
    List<String> rarest = rarestTerms(sql);
    gathered.addAll(lookup.bestWithAnyOf(sql, rarest));
    if (gathered.size() < limit && rarest.size() < query.terms().size()) {
      gathered.addAll(lookup.bestOfNarrowScope(sql));
    }
  }

  /**
   * As many as it is quick to score every passage of. A passage with none of them is unlikely to be
   * among the best.
   */
  private List<String> rarestTerms(Sql sql) throws SQLException {
    List<Map.Entry<String, Long>> counts =
        new ArrayList<>(lookup.passagesWithEachTerm(sql).entrySet());
    counts.sort(Map.Entry.comparingByValue());
    List<String> rarest = new ArrayList<>();
    long matches = 0;
    for (Map.Entry<String, Long> count : counts) {
      if (matches < Ranker.DEPTH || matches + count.getValue() <= AFFORDABLE_MATCHES) {
        rarest.add(count.getKey());
        matches += count.getValue();
      }
    }
    return rarest;
  }

  /** Comes after the keywords, whose candidates get their cosines here too. */
  void gatherByMeaning(Sql sql, String model, Vector meaning) throws SQLException {
    gathered.addAll(lookup.nearest(sql, model, meaning));
    cosines = new StoredVectors(sql, model).cosines(gathered, meaning);
  }

  List<Hit> hits(Sql sql, double minSimilarity) throws SQLException {
    Map<Long, Double> bm25 = lookup.bm25(sql, gathered);
    List<Candidate<Passage>> candidates =
        Passage.load(sql, gathered).stream()
            .map(
                passage ->
                    new Candidate<>(
                        passage,
                        bm25.getOrDefault(passage.id(), 0.0),
                        cosines.getOrDefault(passage.id(), Ranker.UNKNOWN)))
            .toList();
    Set<String> sources = new HashSet<>();
    List<Hit> hits = new ArrayList<>();
    for (Ranked<Passage> ranked :
        Ranker.rank(query, candidates, minSimilarity, Passage::withLabel)) {
      Passage passage = ranked.item();
      if (hits.size() < limit && sources.add(passage.source())) {
        String snippet = Snippets.of(passage.section().text(), query);
        hits.add(new Hit(passage.source(), ranked.score(), passage.section(), snippet));
      }
    }
    return hits;
  }
}
