package dev.patchbay.search;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Joins keywords and meaning, for passages and tools alike: a weighted sum of scaled scores. */
final class Ranker {
  /** How many of the best candidates set the scale of each kind of score. */
  static final int DEPTH = 100;

  /** The cosine of a text that has not been embedded. */
  static final double UNKNOWN = Double.NaN;

  private static final double KEYWORD_WEIGHT = 0.5;
  private static final double ONE_WORD_KEYWORD_WEIGHT = 0.75;

  /** The BM25 score is 0 without a word in common. */
  record Candidate<T>(T item, double bm25, double cosine) {}

  record Ranked<T>(T item, double score) {}

  /** Takes the best score to 1, and the last of the best to 0. */
  private record Scale(double bottom, double top) {
    static Scale of(DoubleStream scores) {
      DoubleSummaryStatistics best =
          scores
              .filter(s -> s > 0)
              .map(s -> -s)
              .sorted()
              .limit(DEPTH)
              .map(s -> -s)
              .summaryStatistics();
      boolean hasSpread = best.getCount() == DEPTH && best.getMin() < best.getMax();
      return new Scale(hasSpread ? best.getMin() : 0, Math.max(0, best.getMax()));
    }

    double apply(double score) {
      return score > bottom ? (score - bottom) / (top - bottom) : 0;
    }
  }

  private Ranker() {}

  /** Best first, without those that match in neither way. Equals keep their order. */
  static <T> List<Ranked<T>> rank(
      Query query, List<Candidate<T>> candidates, double minSimilarity, Function<T, String> text) {
    Scale words = Scale.of(candidates.stream().mapToDouble(Candidate::bm25));
    Scale meaning = Scale.of(candidates.stream().mapToDouble(Candidate::cosine));
    double weight = query.isOneWord() ? ONE_WORD_KEYWORD_WEIGHT : KEYWORD_WEIGHT;
    List<Ranked<T>> ranked =
        candidates.stream()
            .filter(candidate -> candidate.bm25 > 0 || candidate.cosine >= minSimilarity)
            .map(
                candidate -> {
                  double byWords = words.apply(candidate.bm25);
                  double byMeaning =
                      Double.isNaN(candidate.cosine) ? byWords : meaning.apply(candidate.cosine);
                  return new Ranked<>(candidate.item, weight * byWords + (1 - weight) * byMeaning);
                })
            .sorted(Comparator.comparingDouble(each -> -each.score))
            .toList();
    if (ranked.isEmpty()) {
      return ranked;
    }
    // Scaling gives the best of a poor lot full marks, so all are marked down by how poor it is.
    double strength =
        Math.min(1, Math.max(query.shareIn(text.apply(ranked.get(0).item)), meaning.top));
    return ranked.stream().map(each -> new Ranked<>(each.item, each.score * strength)).toList();
  }
}
