package dev.patchbay.catalog;

import java.util.List;

/** Pieces of literal text with anything in between. Matching never backtracks. */
record Glob(List<String> pieces) {
  static Glob of(String pattern) {
    return new Glob(List.of(pattern.split("\\*", -1)));
  }

  /** Loose on purpose: this only picks the server, which has the last word on the URI. */
  static Glob ofUriTemplate(String template) {
    return new Glob(List.of(template.split("\\{[^{}]*}", -1)));
  }

  boolean matches(String text) {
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
  int specificity() {
    return pieces.stream().mapToInt(String::length).sum();
  }
}
