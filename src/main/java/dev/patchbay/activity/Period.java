package dev.patchbay.activity;

import dev.patchbay.config.ConfigException;
import java.time.Duration;
import java.util.stream.Stream;

/** How far back figures go. Each also takes in the whole hour or day in which it starts. */
public enum Period {
  DAY("24h", Duration.ofHours(24), Grain.HOUR),
  WEEK("7d", Duration.ofDays(7), Grain.DAY),
  MONTH("30d", Duration.ofDays(30), Grain.DAY);

  private final String word;
  final long millis;
  final Grain grain;

  Period(String word, Duration length, Grain grain) {
    this.word = word;
    this.millis = length.toMillis();
    this.grain = grain;
  }

  public static Period named(String word) {
    return Stream.of(values())
        .filter(period -> period.word.equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () -> new ConfigException("There is no period '" + word + "'. Use 24h, 7d or 30d."));
  }

  /** Both are in milliseconds since 1970. */
  long startBefore(long now) {
    return grain.startOf(now - millis);
  }
}
