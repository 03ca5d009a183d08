package dev.patchbay.config;

import java.util.List;

/** Pieces of literal text with anything in between. Matching never backtracks. */
public record Glob(List<String> pieces) {
  public static Glob of(String pattern) {
    return new Glob(List.of(pattern.split("\\*", -1)));
  }

  /** Loose on purpose: this only picks the server, which has the last word on the URI. */
  public static Glob ofUriTemplate(String template) {
    return new Glob(List.of(template.split("\\{[^{}]*}", -1)));
  }

  public static boolean anyMatches(List<String> patterns, String text) {
    return patterns.stream().anyMatch(pattern -> of(pattern).matches(text));
  }

  public boolean matches(String text) {
    if (pieces.size() == 1) {
      return text.equals(pieces.get(0));
    }
    if (!text.startsWith(pieces.get(0))) {
      return false;
    }
    int position = pieces.get(0).length();
    for (String piece : pieces.subList(1, pieces.size() - 1)) {
      int found = text.indexOf(piece, position);
      if (found < 0) {
        return false;
      }
      position = found + piece.length();
    }
    String last = pieces.get(pieces.size() - 1);
    return text.endsWith(last) && text.length() - last.length() >= position;
  }

  /** The more literal text, the more specific the pattern. */
  public int specificity() {
    return pieces.stream().mapToInt(String::length).sum();
  }
}
