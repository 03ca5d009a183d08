package dev.patchbay.config;

import java.time.Duration;

/**
 * What is recorded of calls, and for how long.
 *
 * @param maxBytes the room that the calls may take in the store
 */
public record ActivitySettings(boolean payloads, Duration retention, long maxBytes) {
  private static final int DEFAULT_DAYS = 30;

  static final ActivitySettings DEFAULT =
      new ActivitySettings(false, Duration.ofDays(DEFAULT_DAYS), 1L << 30);

  static ActivitySettings read(Section root) {
    Section activity = root.section("activity", "\"activity\"");
    ActivitySettings read =
        new ActivitySettings(
            activity.flag("payloads", DEFAULT.payloads),
            Duration.ofDays(activity.integer("retentionDays", 1, 3650, DEFAULT_DAYS)),
            activity.wholeNumber("maxBytes", 64 * 1024, Long.MAX_VALUE, DEFAULT.maxBytes));
    activity.refuseUnreadKeys();
    return read;
  }
}
