package dev.patchbay.plugin;

import dev.patchbay.config.Options;
import dev.patchbay.config.Words;
import java.util.List;

/** Which commands may run. Each entry is a program, perhaps with arguments. */
record CommandList(List<List<String>> allowed, List<List<String>> blocked) {
  static CommandList of(Options options) {
    return new CommandList(
        entries(options, "allowedCommands"), entries(options, "blockedCommands"));
  }

  private static List<List<String>> entries(Options options, String key) {
    List<List<String>> entries = options.texts(key).stream().map(Words::split).toList();
    if (entries.contains(List.<String>of())) {
      throw options.error(key, "\"" + key + "\" has an empty entry. Remove it.");
    }
    return entries;
  }

  void check(List<String> words) {
    if (words.isEmpty()) {
      throw new Refusal("The command is empty.");
    }
    if (blocked.stream().anyMatch(entry -> resembles(words, entry))) {
      throw new Refusal("This use of '" + words.get(0) + "' is blocked by \"blockedCommands\".");
    }
    if (allowed.stream().noneMatch(entry -> startsWith(words, entry))) {
      throw new Refusal(
          "This use of '"
              + words.get(0)
              + "' is not allowed. \"allowedCommands\" has "
              + allowed.stream().map(entry -> String.join(" ", entry)).toList()
              + ".");
    }
  }

  /** Exact, since ./ls could be anything. */
  private static boolean startsWith(List<String> words, List<String> entry) {
    return words.size() >= entry.size() && words.subList(0, entry.size()).equals(entry);
  }

  /** Loose, since /bin/rm is rm, and options may stand between git and push. */
  private static boolean resembles(List<String> words, List<String> entry) {
    return programName(words).equalsIgnoreCase(programName(entry))
        && words.containsAll(entry.subList(1, entry.size()));
  }

  private static String programName(List<String> words) {
    return words.get(0).replaceFirst("(?s)^.*[/\\\\]", "").replaceFirst("(?i)\\.exe$", "");
  }
}
