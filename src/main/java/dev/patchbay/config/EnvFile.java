package dev.patchbay.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file of {@code NAME=value} lines. Nothing in a value is expanded.
 *
 * @param problems one for each line that was passed over; they never quote it
 */
record EnvFile(Map<String, String> values, List<String> problems) {
  /** Possessive throughout, so that a value of any length takes no stack. */
  private static final Pattern LINE =
      Pattern.compile(
          """
          \\h*+
          (?: (?:export\\h++)? (?<name>[\\w.-]++) \\h*+ = \\h*+
              (?: " (?<escaped>(?:[^"\\\\]++|\\\\.)*+) "
                | ' (?<single>[^']*+) '
                | ` (?<backtick>[^`]*+) `
                | (?!["'`]) (?<bare>(?:[^\\h\\n\\#]++|(?<!\\h)\\#|\\h++(?=[^\\#\\n]))*+) )
          )?
          \\h*+ (?:\\#[^\\n]*+)? \\n
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern ESCAPE = Pattern.compile("\\\\[nr\"\\\\]");

  static EnvFile parse(String file, String content) {
    String text = content.replaceAll("\r\n?", "\n") + "\n";
    EnvFile parsed = new EnvFile(new LinkedHashMap<>(), new ArrayList<>());
    Matcher line = LINE.matcher(text);
    int position = 0;
    int number = 1;
    while (position < text.length()) {
      boolean valid = line.region(position, text.length()).lookingAt();
      if (!valid) {
        parsed.problems.add(
            file + ":" + number + ": the line cannot be read. Write NAME=value, and close quotes.");
      } else if (line.group("name") != null) {
        parsed.values.put(line.group("name"), value(line));
      }
      int end = valid ? line.end() : text.indexOf('\n', position) + 1;
      number += (int) text.substring(position, end).lines().count();
      position = end;
    }
    return parsed;
  }

  private static String value(Matcher line) {
    if (line.group("escaped") != null) {
      return ESCAPE
          .matcher(line.group("escaped"))
          .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
    }
    if (line.group("bare") != null) {
      return line.group("bare");
    }
    return line.group(line.group("single") != null ? "single" : "backtick");
  }
}
