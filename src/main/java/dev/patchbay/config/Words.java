package dev.patchbay.config;

import java.util.ArrayList;
import java.util.List;

/** Splits a command line at blanks. It knows quotes and escapes, and nothing else of a shell. */
public final class Words {
  private static final char UNQUOTED = 0;

  private Words() {}

  /**
   * Quotes of either kind hold a word together.
   *
   * @throws ConfigException if a quote is not closed
   */
  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    char quote = UNQUOTED;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      boolean separates = quote == UNQUOTED && Character.isWhitespace(c);
      if (separates) {
        if (inWord) {
          words.add(word.toString());
          word.setLength(0);
        }
      } else if (c == '\\' && i + 1 < line.length() && isEscapable(line.charAt(i + 1), quote)) {
        word.append(line.charAt(++i));
      } else if (quote == UNQUOTED ? c == '"' || c == '\'' : c == quote) {
        quote = quote == UNQUOTED ? c : UNQUOTED;
      } else {
        word.append(c);
      }
      inWord = !separates;
    }
    if (quote != UNQUOTED) {
      throw new ConfigException(
          "a " + quote + " in the command is never closed. Close it, or put a \\ before it.");
    }
    if (inWord) {
      words.add(word.toString());
    }
    return List.copyOf(words);
  }

  /** Before anything else a backslash stays, so that Windows paths and patterns survive. */
  private static boolean isEscapable(char c, char quote) {
    return switch (quote) {
      case '\'' -> false;
      case '"' -> c == '"' || c == '\\';
      default -> c == '"' || c == '\\' || c == '\'' || Character.isWhitespace(c);
    };
  }

  /** The text as one word of a command that a person may paste into a shell. */
  public static String quote(String text) {
    return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
