package dev.patchbay.protocol;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The severities of a server's log messages, the least severe first. */
public enum LogLevel {
  DEBUG,
  INFO,
  NOTICE,
  WARNING,
  ERROR,
  CRITICAL,
  ALERT,
  EMERGENCY;

  private static final LogLevel[] ALL = values();

  private final String wireName = name().toLowerCase(Locale.ROOT);

  /** Reads the level that a client asks for. */
  public static LogLevel require(@Nullable String name) {
    LogLevel level = find(name);
    if (level == null) {
      throw RpcException.invalidParams(
          "The log level '" + name + "' is unknown; use one of " + Arrays.toString(ALL) + ".");
    }
    return level;
  }

  private static @Nullable LogLevel find(@Nullable String name) {
    for (LogLevel level : ALL) {
      if (level.wireName.equals(name)) {
        return level;
      }
    }
    return null;
  }

  public static boolean reportsError(Message notification) {
    LogLevel level = notification.is(Method.LOG) ? find(notification.params().text("level")) : null;
    return level != null && level.compareTo(ERROR) >= 0;
  }

  /** Whether someone who asked for this level wants that log message. */
  public boolean admits(Message log) {
    LogLevel level = find(log.params().text("level"));
    return level == null || level.compareTo(this) >= 0;
  }

  @Override
  public String toString() {
    return wireName;
  }
}
