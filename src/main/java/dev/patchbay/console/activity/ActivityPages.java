package dev.patchbay.console.activity;

import dev.patchbay.activity.ActivityRows;
import dev.patchbay.activity.Calls;
import dev.patchbay.activity.Entry;
import dev.patchbay.activity.Filter;
import dev.patchbay.console.Events;
import dev.patchbay.console.Export;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.console.workbench.Lookout;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.protocol.Fields;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists calls as they end. Only an admin sees other people's. */
public record ActivityPages(Calls calls, Lookout lookout) {
  public static final int ROWS = 100;
  private static final long POLL_MILLIS = 500;
  private static final List<String> COLUMNS =
      List.of(
          "time workspace user key server kind item outcome durationMs requestBytes responseBytes unlisted"
              .split(" ", -1));

  public void register(Routes routes) {
    routes.get("/activity", this::page);
    routes.stream("/activity/live", this::follow);
    routes.export("/activity/export", this::export);
  }

  /** Such as "Tool error". */
  public static String label(Enum<?> word) {
    String name = word.name().replace('_', ' ');
    return word == CallRecord.Outcome.OK
        ? name
        : name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }

  /** The server that is asked for may have been removed since its calls. */
  private List<String> serverNames(Visit visit) {
    Stream<String> present = lookout.servers(visit).stream().map(server -> server.config().name());
    return Stream.concat(present, Stream.ofNullable(given(visit, "server")))
        .distinct()
        .sorted()
        .toList();
  }

  private View page(Visit visit) {
    return View.of("activity/page")
        .with("servers", serverNames(visit))
        .with("entries", newestFirst(calls.latest(filterOf(visit), ROWS)));
  }

  /** While no call matches, only what has been written since is read. */
  private void follow(Visit visit, Events events) {
    Filter filter = filterOf(visit);
    Calls.Page page = calls.latest(filter, ROWS);
    events.send("message", rows(page));
    while (events.staysOpenFor(POLL_MILLIS)) {
      page = calls.after(filter, page.next());
      if (!page.entries().isEmpty()) {
        page = calls.latest(filter, ROWS);
        events.send("message", rows(page));
      }
    }
  }

  private static View rows(Calls.Page page) {
    return View.of("activity/rows").with("entries", newestFirst(page));
  }

  private static List<Entry> newestFirst(Calls.Page page) {
    return page.entries().stream().sorted(Comparator.comparingLong(Entry::at).reversed()).toList();
  }

  /** It stops at the calls that had been written when it began, however fast more come. */
  private Export export(Visit visit) {
    Filter filter = filterOf(visit);
    long end = calls.latest(filter, 1).next();
    Stream<String> lines =
        Stream.iterate(
                calls.after(filter, 0),
                Objects::nonNull,
                page -> page.next() >= end ? null : calls.after(filter, page.next()))
            .map(
                page ->
                    page.entries().stream().map(ActivityPages::line).collect(Collectors.joining()));
    return new Export(
        "activity-" + visit.workspace() + ".csv",
        "text/csv; charset=utf-8",
        Stream.concat(Stream.of(Csv.BYTE_ORDER_MARK + Csv.line(COLUMNS)), lines));
  }

  private static String line(Entry entry) {
    Fields row = ActivityRows.of(entry);
    return Csv.line(
        COLUMNS.stream().map(row::get).map(cell -> cell == null ? "" : cell.plain()).toList());
  }

  private static Filter filterOf(Visit visit) {

    String period = given(visit, "period");
    return new Filter(
            visit.workspace(),
            given(visit, "server"),
            given(visit, "item"),
            given(visit, "user"),
            outcomeOf(given(visit, "outcome")),
            period == null ? Instant.EPOCH : Instant.now().minus(lengthOf(period)))
        .seenBy(visit.identity());
  }

  private static @Nullable String given(Visit visit, String name) {
    return visit.text(name).isBlank() ? null : visit.text(name).strip();
  }

  private static CallRecord.@Nullable Outcome outcomeOf(@Nullable String word) {
    return word == null
        ? null
        : Stream.of(CallRecord.Outcome.values())
            .filter(outcome -> outcome.name().equalsIgnoreCase(word))
            .findFirst()
            .orElseThrow(
                () ->
                    Problem.invalid("There is no outcome '" + word + "'. Pick one from the list."));
  }

  private static Duration lengthOf(String period) {
    return switch (period) {
      case "1h" -> Duration.ofHours(1);
      case "24h" -> Duration.ofDays(1);
      case "7d" -> Duration.ofDays(7);
      case "30d" -> Duration.ofDays(30);
      default ->
          throw Problem.invalid("There is no period '" + period + "'. Use 1h, 24h, 7d or 30d.");
    };
  }
}
