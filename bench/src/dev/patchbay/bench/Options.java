package dev.patchbay.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The {@code --name value} pairs of the command line. Reading one consumes it. */
final class Options {
  static final class UsageError extends RuntimeException {
    UsageError(String message) {
      super(message);
    }
  }

  private final Map<String, String> unread = new LinkedHashMap<>();

  Options(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i += 2) {
      if (!arguments.get(i).startsWith("--") || i + 1 == arguments.size()) {
        throw new UsageError("expected --option VALUE at '" + arguments.get(i) + "'");
      }
      unread.put(arguments.get(i), arguments.get(i + 1));
    }
  }

  /** How a constant is written on the command line. */
  static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean has(String name) {
    return unread.containsKey(name);
  }

  /** The constants named in a comma-separated list, or all of them. */
  <E extends Enum<E>> Set<E> choices(String name, Class<E> type) {
    Set<E> chosen = EnumSet.allOf(type);
    if (has(name)) {
      List<String> known = chosen.stream().map(Options::spelling).toList();
      List<String> words = List.of(unread.remove(name).split(",", -1));
      if (!known.containsAll(words)) {
        throw new UsageError(name + " takes any of " + String.join(",", known));
      }
      chosen.removeIf(constant -> !words.contains(spelling(constant)));
    }
    return chosen;
  }

  Duration seconds(String name, int fallback) {
    String value = take(name, fallback, "\\d{1,6}(\\.\\d+)?", "a number of seconds");
    return Duration.ofMillis(Math.round(Double.parseDouble(value) * 1000));
  }

  int count(String name, int fallback) {
    return Integer.parseInt(take(name, fallback, "[1-9]\\d{0,8}", "a whole number above zero"));
  }

  Path folder(String name) {
    if (!has(name) || !Files.isDirectory(Path.of(unread.get(name)))) {
      throw new UsageError("this mode needs " + name + " with a folder that exists");
    }
    return Path.of(unread.remove(name));
  }

  void rejectUnread() {
    if (!unread.isEmpty()) {
      throw new UsageError("this mode has no option " + String.join(" or ", unread.keySet()));
    }
  }

  private String take(String name, int fallback, String pattern, String expected) {
    String value = has(name) ? unread.remove(name) : Integer.toString(fallback);
    if (!value.matches(pattern)) {
      throw new UsageError(name + " takes " + expected + ", not '" + value + "'");
    }
    return value;
  }
}
