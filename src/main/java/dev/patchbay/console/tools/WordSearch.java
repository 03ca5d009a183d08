package dev.patchbay.console.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Narrows a list as a person types, so parts of words count. */
final class WordSearch {
  private static final int MOST_WORDS = 20;

  private WordSearch() {}

  /** Those that have every word. The ones that have them in their names come first. */
  static List<Offering> find(Stream<Offering> all, String query) {
    if (query.isBlank()) {
      return all.toList();
    }
    List<String> words = Stream.of(folded(query).strip().split("\\s+")).limit(MOST_WORDS).toList();
    List<Offering> byName = new ArrayList<>();
    List<Offering> byText = new ArrayList<>();
    all.forEach(
        offering -> {
          String name = folded(offering.item().name() + " " + offering.title());
          if (hasAll(name, words)) {
            byName.add(offering);
          } else if (hasAll(name + " " + folded(offering.description()), words)) {
            byText.add(offering);
          }
        });
    byName.addAll(byText);
    return byName;
  }

  private static boolean hasAll(String text, List<String> words) {
    return words.stream().allMatch(text::contains);
  }

  private static String folded(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
