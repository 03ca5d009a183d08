package dev.patchbay.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/**
 * What the mock server serves, and so what clients expect. It is all ASCII, escaped as JavaScript
 * escapes it, so a gateway that parses and rewrites a text yields the same bytes as one that relays
 * it.
 */
final class Fixtures {
  static final int TOOL_COUNT = 1000;
  static final String ECHO = "echo";
  static final String LARGE = "read_log";

  private static final int LARGE_BYTES = 1024 * 1024;
  private static final List<String> VERBS =
      List.of("get", "list", "create", "update", "delete", "search", "archive", "export");
  private static final List<String> NOUNS =
      List.of("ticket", "invoice", "branch", "comment", "customer", "release", "dashboard");
  private static final String TOOL =
      """
      {"name":"NAME","description":"VERB a NOUN in the given project. Returns the NOUN with its \
      owner, labels and time of last change. Pass \\"fields\\" to limit what comes back.",\
      "inputSchema":{"type":"object","properties":{\
      "value":{"type":"string","description":"The id or name of the NOUN"},\
      "fields":{"type":"array","items":{"type":"string"},"description":"The fields to return"},\
      "state":{"type":"string","enum":["open","closed","all"],"default":"open"},\
      "limit":{"type":"integer","minimum":1,"maximum":100}},"required":["value"]}}\
      """;

  private Fixtures() {}

  static List<String> toolNames(int count) {
    List<String> names = new ArrayList<>(List.of(ECHO, LARGE));
    for (int i = names.size(); i < count; i++) {
      names.add(pick(VERBS, i) + "_" + pick(NOUNS, i) + "_" + i);
    }
    return names;
  }

  /** The definitions of the first {@code count} tools, as a JSON array. */
  static String tools(int count) {
    StringJoiner tools = new StringJoiner(",", "[", "]");
    List<String> names = toolNames(count);
    for (int i = 0; i < count; i++) {
      tools.add(
          TOOL.replace("NAME", names.get(i))
              .replace("VERB", pick(VERBS, i))
              .replace("NOUN", pick(NOUNS, i)));
    }
    return tools.toString();
  }

  static String largeText() {
    return logLines(LARGE_BYTES);
  }

  /** About so many bytes of a log, as they stand between the quotes of a JSON string. */
  static String logLines(int bytes) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    while (text.length() < bytes) {
      int n = random.nextInt(1_000_000);
      text.append("INFO\\tworker-" + n % 16 + " was asked to " + pick(VERBS, n) + " the ")
          .append(pick(NOUNS, n) + " \\\"" + Integer.toHexString(n) + "\\\" and finished in ")
          .append(n % 900 + " ms with no retries; see /api/v2/jobs/" + n + " for details\\n");
    }
    return text.toString();
  }

  private static String pick(List<String> words, int n) {
    return words.get(n % words.size());
  }
}
