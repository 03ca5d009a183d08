package dev.patchbay.e2e.activity;

import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.activity.Calls;
import dev.patchbay.activity.Filter;
import dev.patchbay.activity.Installs;
import dev.patchbay.activity.Period;
import dev.patchbay.activity.Tally;
import dev.patchbay.activity.Timeline;
import dev.patchbay.activity.Usage;
import dev.patchbay.activity.Usage.Scope;
import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Stats, trending and retention over calls of known ages and durations. */
class FiguresTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private final Launch launch =
      sandbox.patchbay(Config.of().set("activity", object("retentionDays", 5)));
  private final Reports reports = new Reports(launch);

  @Test
  void anEmptyHomeHasNothingToReportAndStaysEmpty() {
    assertThat(reports.json("")).isEmpty();
    assertThat(reports.json("trending")).isEmpty();
    assertThat(launch.home().resolve("patchbay.db")).doesNotExist();
  }

  @Test
  void latencyIsExactForMeanAndMaxAndCloseForPercentiles() {
    long start = System.currentTimeMillis() - 2000;
    History.record(
        launch.home(),
        LongStream.rangeClosed(1, 1000)
            .mapToObj(millis -> History.call(start, millis * 1000, "files", "read"))
            .toList());

    JsonNode stats = reports.json("stats").get(0);

    assertThat(stats.get("meanMs").asDouble()).isEqualTo(500.5);
    assertThat(stats.get("maxMs").asDouble()).isEqualTo(1000);
    assertThat(stats.get("p50Ms").asDouble()).isCloseTo(500, withinPercentage(12.5));
    assertThat(stats.get("p95Ms").asDouble()).isCloseTo(950, withinPercentage(12.5));
  }

  @Test
  void trendingScoresTheCallsOfEachPeriod() {
    called(3, "old", Duration.ofDays(20));
    called(2, "recent", Duration.ofDays(3));
    called(1, "today", Duration.ofHours(6));

    JsonNode month = reports.json("trending --period 30d");
    JsonNode day = reports.json("trending --period 24h");

    assertThat(each(month, "server")).containsExactly("old", "recent", "today");
    assertThat(month.get(0).get("score").asDouble()).isEqualTo(3 * 40 + 20 * 0.5);
    assertThat(month.get(1).get("score").asDouble()).isCloseTo(2 * 40 + 20 * 0.9, within(0.1));
    assertThat(day).hasSize(1);
    assertThat(day.get(0).get("score").asDouble()).isCloseTo(40 + 20 * 0.75, within(0.1));
    assertThat(each(reports.json("trending --by tool"), "item"))
        .containsExactly("recent_tool", "today_tool");
  }

  @Test
  void aPeriodCountsEachCallOnceWhereverItFalls() {
    for (int hours = 1; hours < 24; hours += 2) {
      called(1, "hourly", Duration.ofHours(hours));
    }
    for (int days = 0; days < 34; days++) {
      // A period may or may not reach into the day before it.
      if (days != 7 && days != 30) {
        called(1, "daily", Duration.ofDays(days).plusHours(3));
      }
    }

    assertThat(each(reports.json("stats --period 24h"), "calls")).containsExactly("12", "1");
    assertThat(each(reports.json("stats --period 7d"), "calls")).containsExactly("12", "7");
    assertThat(each(reports.json("stats --period 30d"), "calls")).containsExactly("29", "12");
  }

  @Test
  void eachUserHasFiguresAndATimelineOfTheirOwn() {
    long now = System.currentTimeMillis();
    long earlier = now - Duration.ofDays(3).toMillis();
    History.record(
        launch.home(),
        List.of(
            History.callBy("ann", earlier, "read"),
            History.callBy("bob", now, "read"),
            History.callBy("ann", now, "write"),
            History.callBy("ann", now, "write")));

    try (Store store = Database.storeOf(launch.home())) {
      assertThat(new Usage(store).of(new Scope("default", Period.WEEK, null, Kind.TOOL, "ann")))
          .map(row -> row.subject().item() + " " + row.tally().calls())
          .containsExactly("write 2", "read 1");
      assertThat(new Timeline(store).of("default", Period.WEEK, "ann"))
          .hasSize(8)
          .map(point -> point.tally().calls())
          .containsSequence(1L, 0L, 0L, 2L);
      List<Timeline.Point> everyone = new Timeline(store).of("default", Period.DAY, null);
      assertThat(Tally.sumOf(everyone.stream().map(Timeline.Point::tally).toList()).calls())
          .isEqualTo(3);
      Filter bobs = new Filter("default", "files", null, "bob", Outcome.OK, Instant.EPOCH);
      assertThat(new Calls(store, store.vault()).latest(bobs, 9).entries()).hasSize(1);
    }
  }

  @Test
  void anInstallCountsOnceAndOnlyItsRemovalTakesItBack() {
    launch.run("server", "add", "gone", "--", "true");
    launch.run("server", "add", "typed", "--", "true");
    try (Store store = Database.storeOf(launch.home())) {
      new Installs(store).installed("default", "kept");
      new Installs(store).installed("default", "kept");
      new Installs(store).installed("default", "gone");
    }

    launch.run("server", "remove", "gone");
    launch.run("server", "remove", "typed");

    JsonNode trends = reports.json("trending");
    assertThat(each(trends, "server")).containsExactly("kept", "gone");
    assertThat(each(trends, "installs")).containsExactly("1", "0");
    assertThat(trends.get(0).get("score").asDouble()).isCloseTo(60, within(0.1));
  }

  @Test
  void callsPastTheirAgeAreDeletedWhileTheirFiguresStay() {
    called(3, "old", Duration.ofDays(6));
    called(1, "recent", Duration.ofDays(4));

    launch.run("call", "unknown");

    assertThat(each(reports.json(""), "item")).containsExactly("recent_tool", "unknown");
    assertThat(each(reports.json("stats --server old"), "calls")).containsExactly("3");
  }

  private void called(int times, String server, Duration ago) {
    long at = System.currentTimeMillis() - ago.toMillis();
    History.record(
        launch.home(), Collections.nCopies(times, History.call(at, 1, server, server + "_tool")));
  }
}
