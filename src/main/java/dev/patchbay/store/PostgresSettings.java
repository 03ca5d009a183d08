package dev.patchbay.store;

import dev.patchbay.config.ConfigException;
import java.time.Duration;
import java.util.Map;

/**
 * What the environment says about the database that nodes share.
 *
 * @param grace for how long a node serves while the database is away
 */
record PostgresSettings(PostgresUrl url, SharedSecret secret, Duration grace) {
  static final String URL = "PATCHBAY_DATABASE_URL";

  private static final String GRACE = "PATCHBAY_DATABASE_GRACE_SECONDS";
  private static final Duration USUAL_GRACE = Duration.ofMinutes(5);

  /** Less could end between two looks at a database that is well. */
  private static final int LEAST_GRACE_SECONDS = 2;

  static PostgresSettings of(Map<String, String> environment) {
    return new PostgresSettings(
        ConfigException.about(URL, () -> PostgresUrl.parse(environment.getOrDefault(URL, ""))),
        SharedSecret.of(environment.getOrDefault(SharedSecret.VARIABLE, "")),
        grace(environment.getOrDefault(GRACE, "").strip()));
  }

  private static Duration grace(String seconds) {
    if (seconds.isEmpty()) {
      return USUAL_GRACE;
    }
    if (!seconds.matches("\\d{1,9}") || Long.parseLong(seconds) < LEAST_GRACE_SECONDS) {
      throw new ConfigException(
          "%s is '%s'. Use a whole number of seconds, %d or more."
              .formatted(GRACE, seconds, LEAST_GRACE_SECONDS));
    }
    return Duration.ofSeconds(Long.parseLong(seconds));
  }
}
