package dev.patchbay.search;

import java.util.ArrayList;
import java.util.List;

/** Cuts text into passages of much the same length, at the most natural break nearby. */
final class Chunker {
  static final int LONGEST = 2000;

  /** A phrase that a cut goes through is whole in the next passage. */
  private static final int OVERLAP = 100;

  private static final List<String> BREAKS = List.of("\n\n", ". ", "。", "\n", " ", ",", "，");

  private Chunker() {}

  static List<String> split(String whole) {
    String text = whole.strip();
    List<String> passages = new ArrayList<>();
    int start = 0;
    while (text.length() - start > LONGEST) {
      int left = text.length() - start;
      int even = left / ((left + LONGEST - 1) / LONGEST);
      int end =
          lastBreak(text, start + even * 2 / 3, start + Math.min(LONGEST, even + 2 * OVERLAP));
      passages.add(text.substring(start, end).strip());
      start =
          text.startsWith("\n\n", end - 2)
              ? end
              : lastBreak(text, end - 2 * OVERLAP, end - OVERLAP);
    }
    passages.add(text.substring(start).strip());
    passages.removeIf(String::isEmpty);
    return passages;
  }

  /** The place after the best break in the range, or else its end. */
  static int lastBreak(String text, int from, int to) {
    String range = text.substring(from, to);
    for (String mark : BREAKS) {
      int at = range.lastIndexOf(mark);
      if (at >= 0) {
        return from + at + mark.length();
      }
    }
    return Character.isLowSurrogate(text.charAt(to)) ? to - 1 : to;
  }
}
