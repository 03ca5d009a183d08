package dev.patchbay.config;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands {@code ${VAR}} and {@code ${VAR:-default}} in one entry, and keeps count of both. */
public final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\{(?:env:)?([A-Za-z_][A-Za-z0-9_]*)(?::-([^}]*))?}");

  private final Map<String, String> environment;

  /** The values that were put in. */
  final Set<String> values = new LinkedHashSet<>();

  /** The names that had no value, each with the key that it stands under. */
  final Map<String, String> unset = new LinkedHashMap<>();

  Variables(Map<String, String> environment) {
    this.environment = environment;
  }

  /**
   * For an option on the command line, which a desktop client passes with no shell to expand it.
   */
  public static String expandOption(String option, String text, Map<String, String> environment) {
    Variables variables = new Variables(environment);
    String expanded = variables.expand(option, text);
    if (!variables.unset.isEmpty()) {
      throw new ConfigException(option + ": " + variables.unsetProblem());
    }
    return expanded;
  }

  String unsetProblem() {
    String first = unset.keySet().iterator().next();
    return "the variable "
        + String.join(", ", unset.keySet())
        + " is not set. Set it where Patchbay starts, or write ${"
        + first
        + ":-default}.";
  }

  String expand(String key, String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(valueOf(key, reference)));
  }

  Map<String, String> expand(String key, Map<String, String> texts) {
    Map<String, String> expanded = new LinkedHashMap<>(texts);
    expanded.replaceAll((name, text) -> expand(key, text));
    return expanded;
  }

  private String valueOf(String key, MatchResult reference) {
    String value = environment.get(reference.group(1));
    String fallback = reference.group(2);
    if (fallback != null && (value == null || value.isEmpty())) {
      return fallback;
    }
    if (value == null) {
      unset.putIfAbsent(reference.group(1), key);
      return "";
    }
    values.add(value);
    return value;
  }
}
