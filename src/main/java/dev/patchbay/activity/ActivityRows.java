package dev.patchbay.activity;

import dev.patchbay.activity.Trending.Trend;
import dev.patchbay.activity.Usage.Subject;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;

/** Calls and their figures, as commands print them and exports hold them. */
public final class ActivityRows {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private ActivityRows() {}

  public static Fields of(Entry entry) {
    Series series = entry.series();
    Fields row =
        Fields.of("time", time(entry.at() / 1000))
            .with("workspace", series.workspace())
            .with("user", series.user())
            .with("key", series.key())
            .with("server", series.server())
            .with("kind", word(series.kind()))
            .with("item", series.item())
            .with("outcome", word(series.outcome()));
    if (entry instanceof Entry.Gap gap) {
      return row.with("unlisted", gap.calls());
    }
    Measure measure = ((Entry.Call) entry).measure();
    return row.with("durationMs", millis(measure.micros()))
        .with("requestBytes", measure.requestBytes())
        .with("responseBytes", measure.responseBytes());
  }

  public static Fields of(Usage.Row usage) {
    Tally tally = usage.tally();
    return of(usage.subject())
        .with("calls", tally.calls())
        .with("failures", tally.failures())
        .with("errorRate", rounded((double) tally.failures() / tally.calls(), 4))
        .with("meanMs", millis(tally.meanMicros()))
        .with("p50Ms", millis(tally.percentileMicros(50)))
        .with("p95Ms", millis(tally.percentileMicros(95)))
        .with("p99Ms", millis(tally.percentileMicros(99)))
        .with("maxMs", millis(tally.maxMicros()))
        .with("requestBytes", tally.requestBytes())
        .with("responseBytes", tally.responseBytes())
        .with("unlisted", tally.unlisted())
        .with("last", time(tally.lastAt() / 1000));
  }

  public static Fields of(Trend trend) {
    Fields row =
        of(trend.subject()).with("score", rounded(trend.score(), 1)).with("calls", trend.calls());
    return (trend.subject().item() == null ? row.with("installs", trend.installs()) : row)
        .with("last", time(trend.lastMillis()));
  }

  private static Fields of(Subject subject) {
    Fields server = Fields.of("server", subject.server());
    return subject.item() == null ? server : server.with("item", subject.item());
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String time(long millis) {
    return TIME.format(Instant.ofEpochMilli(millis));
  }

  private static Json millis(long micros) {
    return Json.parse(BigDecimal.valueOf(micros, 3).toPlainString());
  }

  private static Json rounded(double number, int places) {
    return Json.parse(
        BigDecimal.valueOf(number).setScale(places, RoundingMode.HALF_UP).toPlainString());
  }
}
