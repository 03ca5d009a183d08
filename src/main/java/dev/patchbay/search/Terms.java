package dev.patchbay.search;

import dev.patchbay.io.Resources;
import dev.patchbay.search.Words.Word;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.ext.EnglishStemmer;

/**
 * Turns text into the terms that it is found by: the stems of its words. The parts of an identifier
 * such as {@code ERR_CONN_42} or {@code getUser} count alone, in pairs and as a whole.
 */
final class Terms {
  /**
   * A term and its place in the text.
   *
   * @param common whether it is a word such as "the"
   */
  record Term(String text, int start, int end, boolean common) {}

  private record Stem(String word, String text, boolean common) {}

  private static final int LONGEST_TERM = 100;
  private static final CharArraySet COMMON = commonWords();

  /** Most words of a text are repeats. A race between threads could only stem one twice. */
  private static final Stem[] RECENT_STEMS = new Stem[4096];

  private Terms() {}

  static List<Term> in(String text) {
    return terms(Words.OF_TEXT, text);
  }

  static List<String> texts(String text) {
    return in(text).stream().map(Term::text).toList();
  }

  /** Each term once. Common words count only in a query that has no others. */
  static List<String> ofQuery(String query) {
    List<Term> all = terms(Words.OF_QUERY, query);
    boolean onlyCommon = all.stream().allMatch(Term::common);
    return all.stream()
        .filter(term -> onlyCommon || !term.common)
        .map(Term::text)
        .distinct()
        .toList();
  }

  private static List<Term> terms(Words cutter, String text) {
    List<Word> words = cutter.in(text);
    EnglishStemmer stemmer = new EnglishStemmer();
    List<Term> terms = new ArrayList<>();
    int firstPart = 0;
    for (int i = 0; i < words.size(); i++) {
      terms.add(joined(words.subList(i, i + 1), stemmer));
      if (i + 1 < words.size() && areJoined(text, words.get(i), words.get(i + 1))) {
        terms.add(joined(words.subList(i, i + 2), stemmer));
      } else {
        if (i - firstPart > 1) {
          terms.add(joined(words.subList(firstPart, i + 1), stemmer));
        }
        firstPart = i + 1;
      }
    }
    return terms;
  }

  private static boolean areJoined(String text, Word first, Word second) {
    int gap = second.start() - first.end();
    boolean linked = gap >= 0 && gap <= 2;
    for (int i = first.end(); linked && i < second.start(); i++) {
      linked = "_-./:@".indexOf(text.charAt(i)) >= 0;
    }
    return linked && Words.isAscii(first.text()) && Words.isAscii(second.text());
  }

  /** "e-mail" is "email", but "1.5" is not "15". */
  private static Term joined(List<Word> parts, EnglishStemmer stemmer) {
    StringBuilder whole = new StringBuilder();
    for (Word part : parts) {
      if (!whole.isEmpty()
          && Character.isDigit(whole.charAt(whole.length() - 1))
          && Character.isDigit(part.text().charAt(0))) {
        whole.append('_');
      }
      whole.append(part.text());
    }
    whole.setLength(Math.min(whole.length(), LONGEST_TERM));
    Stem stem = stemOf(whole.toString(), stemmer);
    return new Term(
        stem.text, parts.get(0).start(), parts.get(parts.size() - 1).end(), stem.common);
  }

  private static Stem stemOf(String word, EnglishStemmer stemmer) {
    int slot = Math.floorMod(word.hashCode(), RECENT_STEMS.length);
    Stem stem = RECENT_STEMS[slot];
    if (stem == null || !stem.word.equals(word)) {
      stemmer.setCurrent(word);
      stemmer.stem();
      stem = new Stem(word, stemmer.getCurrent(), COMMON.contains(word));
      RECENT_STEMS[slot] = stem;
    }
    return stem;
  }

  private static CharArraySet commonWords() {
    try {
      return WordlistLoader.getSnowballWordSet(
          new StringReader(Resources.text(SnowballFilter.class, "english_stop.txt")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
