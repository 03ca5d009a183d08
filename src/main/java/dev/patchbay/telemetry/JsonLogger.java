package dev.patchbay.telemetry;

import dev.patchbay.protocol.Fields;
import java.util.Locale;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** One of the loggers of {@link JsonLogs}. */
final class JsonLogger extends LegacyAbstractLogger {
  private final Level least;

  JsonLogger(String name, Level least) {
    this.name = name;
    this.least = least;
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable failure) {
    Fields entry =
        Fields.of("logger", name)
            .with("message", String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments)));
    JsonLogs.write(
        level.name().toLowerCase(Locale.ROOT),
        failure == null ? entry : entry.with("exception", ExceptionUtils.getStackTrace(failure)));
  }

  private boolean writes(Level level) {
    return level.toInt() >= least.toInt();
  }

  @Override
  public boolean isTraceEnabled() {
    return writes(Level.TRACE);
  }

  @Override
  public boolean isDebugEnabled() {
    return writes(Level.DEBUG);
  }

  @Override
  public boolean isInfoEnabled() {
    return writes(Level.INFO);
  }

  @Override
  public boolean isWarnEnabled() {
    return writes(Level.WARN);
  }

  @Override
  public boolean isErrorEnabled() {
    return writes(Level.ERROR);
  }

  @Override
  protected String getFullyQualifiedCallerName() {
    return JsonLogger.class.getName();
  }
}
