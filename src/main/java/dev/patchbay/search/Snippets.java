package dev.patchbay.search;

import dev.patchbay.search.Terms.Term;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Shows why a passage was found. */
final class Snippets {
  private static final int LENGTH = 300;
  private static final int LEAD = 60;
  private static final String MARK = "**";

  /** The text's own marks would be taken for matches. */
  private static final Pattern OWN_MARKS = Pattern.compile("\\*{2,}");

  private static final Pattern GAPS = Pattern.compile("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+");

  private Snippets() {}

  /** One line, from where the most terms of the query stand together. */
  static String of(String passage, Query query) {
    String text = GAPS.matcher(OWN_MARKS.matcher(passage).replaceAll("")).replaceAll(" ").strip();
    List<Term> matches =
        Terms.in(text).stream()
            .filter(term -> query.terms().contains(term.text()))
            .sorted(Comparator.comparingInt(Term::start))
            .toList();
    int first = text.length() <= LENGTH ? 0 : densest(matches);
    int from = first <= LEAD ? 0 : Chunker.lastBreak(text, first - LEAD, first - LEAD / 3);
    int to =
        text.length() - from <= LENGTH
            ? text.length()
            : Chunker.lastBreak(text, from + LENGTH - LEAD / 2, from + LENGTH);
    return (from > 0 ? "…" : "")
        + marked(text, from, to, matches).strip()
        + (to < text.length() ? "…" : "");
  }

  private static int densest(List<Term> matches) {
    int best = 0;
    long most = 0;
    for (int i = 0; i < matches.size(); i++) {
      int start = matches.get(i).start();
      long terms =
          matches.subList(i, matches.size()).stream()
              .takeWhile(term -> term.start() < start + LENGTH - 2 * LEAD)
              .map(Term::text)
              .distinct()
              .count();
      if (terms > most) {
        most = terms;
        best = start;
      }
    }
    return best;
  }

  /** Matches that touch or overlap share one pair of marks. */
  private static String marked(String text, int from, int to, List<Term> matches) {
    boolean[] matched = new boolean[text.length()];
    matches.forEach(term -> Arrays.fill(matched, term.start(), term.end(), true));
    StringBuilder line = new StringBuilder();
    boolean open = false;
    for (int i = from; i < to; i++) {
      line.append(matched[i] == open ? "" : MARK).append(text.charAt(i));
      open = matched[i];
    }
    return line.append(open ? MARK : "").toString();
  }
}
