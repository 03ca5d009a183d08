package dev.patchbay.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the word that someone most likely meant. */
public final class Typos {
  private Typos() {}

  /** A sentence to add to a message, or nothing. */
  public static String hint(String written, Collection<String> known) {
    int slips = written.length() < 8 ? 1 : 2;
    return known.stream()
        .filter(word -> Math.abs(word.length() - written.length()) <= slips + 1)
        .filter(word -> distance(written, word) <= slips)
        .min(Comparator.comparingInt(word -> distance(written, word)))
        .map(word -> " Did you mean \"" + word + "\"?")
        .orElse("");
  }

  private static int distance(String one, String other) {
    return new DamerauLevenshteinDistance().apply(plain(one), plain(other));
  }

  private static String plain(String word) {
    return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
  }
}
