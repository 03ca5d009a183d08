package dev.patchbay.search;

import dev.patchbay.catalog.Shown;
import dev.patchbay.gateway.ToolRanker;
import dev.patchbay.io.RecentMap;
import dev.patchbay.search.Ranker.Candidate;
import dev.patchbay.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Ranks tools as the index ranks passages. Scores depend only on the tools that it is given. */
public final class ToolFinder implements ToolRanker, AutoCloseable {
  static final int REMEMBERED = 50_000;

  private final Models models;
  private final ToolVectors vectors;
  private final Map<ToolText, Bm25.Bag> bags =
      Collections.synchronizedMap(new RecentMap<>(REMEMBERED));

  public ToolFinder(Store store, Models models) {
    this.models = models;
    this.vectors = new ToolVectors(store, models);
  }

  @Override
  public Ranking rank(String text, List<Shown> tools, int limit) throws InterruptedException {
    Query query = Query.of(text);
    Embedder model = models.current();
    List<ToolText> texts = tools.stream().map(ToolText::of).toList();
    double[] bm25 =
        Bm25.scores(
            query.terms(),
            texts.stream().map(tool -> bags.computeIfAbsent(tool, ToolText::bag)).toList());
    double[] cosines = new double[tools.size()];
    Arrays.fill(cosines, Ranker.UNKNOWN);
    String notice = null;
    try {
      if (!query.terms().isEmpty() && model.understands(query.text())) {
        Vector meaning = model.embed(List.of(query.text())).get(0);
        cosines = vectors.cosines(model, texts.stream().map(ToolText::meaning).toList(), meaning);
        notice = Arrays.stream(cosines).anyMatch(Double::isNaN) ? Found.UNFINISHED : null;
      }
    } catch (EmbeddingException e) {
      notice = Found.keywordsOnly(e.getMessage());
    }
    List<Candidate<Shown>> candidates = new ArrayList<>();
    for (int i = 0; i < tools.size(); i++) {
      candidates.add(new Candidate<>(tools.get(i), bm25[i], cosines[i]));
    }
    List<Shown> best =
        Stream.concat(
                tools.stream().filter(tool -> tool.name().equals(query.text())),
                Ranker.rank(
                        query,
                        candidates,
                        model.minSimilarity(),
                        tool -> ToolText.of(tool).meaning())
                    .stream()
                    .map(Ranker.Ranked::item))
            .distinct()
            .limit(limit)
            .toList();
    return new Ranking(best, notice);
  }

  @Override
  public void close() {
    vectors.close();
  }
}
