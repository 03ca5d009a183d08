package dev.patchbay.bench;

import java.util.ArrayList;
import java.util.List;

/** A JSON value as a range of its text. Members are found by scanning; no tree is built. */
record Json(String text, int start, int end) {
  private static final Json MISSING = new Json("", 0, 0);

  static Json of(String text) {
    Json whole = new Json(text, 0, text.length());
    Json value = whole.valueAt(whole.skipSeparators(0));
    if (whole.skipSeparators(value.end) != text.length()) {
      throw whole.malformed();
    }
    return value;
  }

  boolean exists() {
    return end > start;
  }

  /** The member of this object, which does not {@linkplain #exists exist} if there is none. */
  Json get(String name) {
    if (!opensWith('{')) {
      return MISSING;
    }
    int at = skipSeparators(start + 1);
    while (at < end - 1) {
      int nameEnd = endOfString(at);
      Json value = valueAt(skipSeparators(nameEnd));
      if (nameEnd - at - 2 == name.length() && text.startsWith(name, at + 1)) {
        return value;
      }
      at = skipSeparators(value.end);
    }
    return MISSING;
  }

  List<Json> elements() {
    List<Json> elements = new ArrayList<>();
    int at = opensWith('[') ? skipSeparators(start + 1) : end;
    while (at < end - 1) {
      Json element = valueAt(at);
      elements.add(element);
      at = skipSeparators(element.end);
    }
    return elements;
  }

  /** The value as it was written. */
  String raw() {
    return text.substring(start, end);
  }

  /** What lies between the quotes, with escapes as written; empty if this is not a string. */
  String string() {
    return opensWith('"') ? text.substring(start + 1, end - 1) : "";
  }

  String excerpt() {
    return end - start <= 400 ? raw() : text.substring(start, start + 400) + "...";
  }

  private boolean opensWith(char c) {
    return exists() && text.charAt(start) == c;
  }

  private Json valueAt(int from) {
    int depth = 0;
    for (int at = from; at < end; ) {
      char c = text.charAt(at);
      at = c == '"' ? endOfString(at) : at + 1;
      if (c == '{' || c == '[') {
        depth++;
      } else if (c == '}' || c == ']') {
        depth--;
      }
      if (depth == 0 && (at == end || endsValue(text.charAt(at)))) {
        return new Json(text, from, at);
      }
    }
    throw malformed();
  }

  private int endOfString(int openingQuote) {
    int quote = openingQuote;
    do {
      quote = text.indexOf('"', quote + 1);
      if (quote < 0) {
        throw malformed();
      }
    } while (isEscaped(quote));
    return quote + 1;
  }

  private boolean isEscaped(int at) {
    int backslashes = 0;
    while (text.charAt(at - backslashes - 1) == '\\') {
      backslashes++;
    }
    return backslashes % 2 == 1;
  }

  private int skipSeparators(int from) {
    int at = from;
    while (at < end && isSeparator(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean isSeparator(char c) {
    return c <= ' ' || c == ',' || c == ':';
  }

  private static boolean endsValue(char c) {
    return isSeparator(c) || c == '}' || c == ']';
  }

  private Failure malformed() {
    return new Failure("not JSON: " + excerpt());
  }
}
