package dev.patchbay.search;

import dev.patchbay.search.Ranker.Candidate;
import dev.patchbay.search.Ranker.Ranked;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongToDoubleFunction;

/**
 * One search of the passages: the best by keywords and by meaning are gathered, and then ranked.
 */
final class Search {
  private final Sql sql;
  private final Query query;
  private final Sieve sieve;
  private final int limit;
  private final Set<Long> gathered = new TreeSet<>();
  private final Map<Long, Double> bm25 = new HashMap<>();
  private LongToDoubleFunction cosine = passage -> Ranker.UNKNOWN;

  Search(Sql sql, Query query, Scope scope, int limit) {
    this.sql = sql;
    this.query = query;
    this.sieve = new Sieve(sql, scope);
    this.limit = limit;
  }

  void gatherByKeywords() throws SQLException {
    List<String> rarest = Keywords.rarest(sql, query.terms());
    if (gatherWithAnyOf(rarest) < limit && rarest.size() < query.terms().size()) {
      gatherWithAnyOf(query.terms());
    }
  }

  private int gatherWithAnyOf(List<String> needed) throws SQLException {
    List<Scored> scores = Keywords.score(sql, query.terms(), needed);
    scores.forEach(scored -> bm25.put(scored.passage(), scored.score()));
    return gather(scores);
  }

  void gatherByMeaning(Vectors.Comparison meaning) throws SQLException {
    gather(meaning.scores());
    cosine = meaning.cosine();
  }

  private int gather(List<Scored> scores) throws SQLException {
    List<Long> best = sieve.best(scores, Math.max(limit, Ranker.DEPTH));
    gathered.addAll(best);
    return best.size();
  }

  List<Hit> hits(double minSimilarity) throws SQLException {
    List<Candidate<Passage>> candidates =
        Passage.load(sql, gathered).stream()
            .map(
                passage ->
                    new Candidate<>(
                        passage,
                        bm25.getOrDefault(passage.id(), 0.0),
                        cosine.applyAsDouble(passage.id())))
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
