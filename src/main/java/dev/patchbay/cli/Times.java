package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Moments as people type them: a span from now, or a date or time in ISO 8601, local unless it has
 * an offset.
 */
final class Times {
  private static final Pattern SPAN = Pattern.compile("(\\d{1,6})([smhdw])");
  private static final Map<String, Long> SECONDS =
      Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L, "w", 604_800L);

  private Times() {}

  static Instant future(String option, String text) {
    return parse(option, text, 1);
  }

  static Instant past(String option, String text) {
    return parse(option, text, -1);
  }

  private static Instant parse(String option, String text, int direction) {
    Matcher span = SPAN.matcher(text);
    if (span.matches()) {
      return Instant.now()
          .plusSeconds(
              direction * Long.parseLong(span.group(1)) * SECONDS.getOrDefault(span.group(2), 0L));
    }
    try {
      return text.matches(".*T.*[Z+-].*")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDateTime.parse(text.contains("T") ? text : text + "T00:00")
              .atZone(ZoneId.systemDefault())
              .toInstant();
    } catch (DateTimeException e) {
      throw new ConfigException(
          option
              + " is '"
              + text
              + "'. Write a time such as 90m, 12h or 30d, or a date such as 2030-12-31.");
    }
  }
}
