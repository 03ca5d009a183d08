package dev.patchbay.search;

import dev.patchbay.io.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What is searched for. It is only ever text: no character has a meaning of its own. */
record Query(String text, List<String> terms) {
  private static final int LONGEST = 4000;
  private static final int MOST_TERMS = 128;

  static Query of(String typed) {
    String text = Texts.shorten(typed.strip(), LONGEST);
    return new Query(text, Terms.ofQuery(text).stream().limit(MOST_TERMS).toList());
  }

  /** A name or a code, more likely than not, whose spelling says more than its meaning. */
  boolean isOneWord() {
    return text.chars().noneMatch(Character::isWhitespace);
  }

  /** The share of its terms that the text has. */
  double shareIn(String other) {
    Set<String> present = new HashSet<>(Terms.texts(other));
    return terms.stream().mapToInt(term -> present.contains(term) ? 1 : 0).average().orElse(0);
  }
}
