package dev.patchbay.console.overview;

import dev.patchbay.activity.Period;
import dev.patchbay.activity.Tally;
import dev.patchbay.activity.Timeline;
import dev.patchbay.console.workbench.Amounts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A period's calls, added up and as charts. */
public record Figures(Tally total, Chart calls, Chart errors, Chart latency) {
  private static final DateTimeFormatter HOUR = inUtc("HH:mm");
  private static final DateTimeFormatter DAY = inUtc("MMM d");

  static Figures of(Period period, List<Timeline.Point> points) {
    DateTimeFormatter format = period == Period.DAY ? HOUR : DAY;
    List<String> slots =
        points.stream()
            .map(point -> format.format(Instant.ofEpochMilli(point.startsAt())))
            .toList();
    List<Tally> tallies = points.stream().map(Timeline.Point::tally).toList();
    return new Figures(
        Tally.sumOf(tallies),
        new Chart(slots, List.of(series("calls", tallies, Tally::calls)), Amounts::brief),
        new Chart(slots, List.of(series("errors", tallies, Tally::failures)), Amounts::brief),
        new Chart(
            slots, List.of(percentile(95, tallies), percentile(50, tallies)), Amounts::duration));
  }

  private static Chart.Series percentile(int percent, List<Tally> tallies) {
    return series(
        "p" + percent,
        tallies,
        tally -> tally.calls() == 0 ? Chart.NONE : tally.percentileMicros(percent));
  }

  private static Chart.Series series(
      String name, List<Tally> tallies, Function<Tally, Long> value) {
    return new Chart.Series(name, tallies.stream().map(value).toList());
  }

  private static DateTimeFormatter inUtc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
  }
}
