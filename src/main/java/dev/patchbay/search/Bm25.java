package dev.patchbay.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** BM25 over a few texts in memory, which differ from one caller to the next. */
final class Bm25 {
  /** How much a term in a title or heading counts, against one in the text. */
  static final int LABEL_WEIGHT = 2;

  static final double K1 = 1.2;
  static final double B = 0.75;

  /** How often each term is in a text. */
  record Bag(Map<String, Integer> counts, int length) {
    static Bag of(List<String> label, List<String> body) {
      Map<String, Integer> counts = new HashMap<>();
      label.forEach(term -> counts.merge(term, LABEL_WEIGHT, Integer::sum));
      body.forEach(term -> counts.merge(term, 1, Integer::sum));
      return new Bag(counts, counts.values().stream().mapToInt(count -> count).sum());
    }
  }

  private Bm25() {}

  static double[] scores(List<String> terms, List<Bag> bags) {
    double usualLength = Math.max(1, bags.stream().mapToInt(Bag::length).average().orElse(0));
    double[] scores = new double[bags.size()];
    for (String term : terms) {
      long having = bags.stream().filter(bag -> bag.counts.containsKey(term)).count();
      double rarity = Math.log(1 + (bags.size() - having + 0.5) / (having + 0.5));
      for (int i = 0; i < scores.length; i++) {
        Bag bag = bags.get(i);
        int count = bag.counts.getOrDefault(term, 0);
        scores[i] +=
            rarity * count * (K1 + 1) / (count + K1 * (1 - B + B * bag.length / usualLength));
      }
    }
    return scores;
  }
}
