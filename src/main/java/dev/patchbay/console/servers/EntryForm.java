package dev.patchbay.console.servers;

import dev.patchbay.config.Words;
import dev.patchbay.console.Problem;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the fields that describe a server, as keys of an entry. */
final class EntryForm {
  private static final Pattern SECRET =
      Pattern.compile("(?:export )?([^=:\\s]+)\\s*[=:]\\s*([\"']?)(.*)\\2");

  private EntryForm() {}

  /** A URL, or else a command line. */
  static Fields target(String line) {
    if (line.strip().matches("(?is)(http|ws)s?://.*")) {
      return Fields.of("url", line.strip());
    }
    List<String> words = Words.split(line);
    if (words.isEmpty()) {
      throw Problem.invalid("Give the command that starts the server, or its URL.");
    }
    return Fields.of("command", words.get(0))
        .with("args", Json.arrayOfText(words.subList(1, words.size())));
  }

  /** Lines of {@code NAME=value} or {@code Name: value}. */
  static Fields secrets(String lines, boolean ofRemote) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String line :
        lines
            .lines()
            .map(String::strip)
            .filter(each -> !each.isEmpty() && !each.startsWith("#"))
            .toList()) {
      Matcher secret = SECRET.matcher(line);
      if (!secret.matches()) {
        throw Problem.invalid(
            "A secret has no name. Write each on a line of its own, as NAME=value.");
      }
      values.put(secret.group(1), secret.group(3));
    }
    return Fields.of(secretsKey(ofRemote), Fields.ofText(values));
  }

  static String secretsKey(boolean ofRemote) {
    return ofRemote ? "headers" : "env";
  }

  /** For a patch, in which null removes the key. */
  static Json textOrNull(String text) {
    return text.isBlank() ? Literal.NULL : Json.of(text.strip().replace("\r\n", "\n"));
  }
}
