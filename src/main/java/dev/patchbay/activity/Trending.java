package dev.patchbay.activity;

import dev.patchbay.activity.Usage.Scope;
import dev.patchbay.activity.Usage.Subject;
import dev.patchbay.store.Store;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ranks servers, or their items, by installs, calls and how lately they had either. */
public record Trending(Store store) {
  private static final int INSTALL_POINTS = 40;
  private static final int CALL_POINTS = 40;
  private static final int RECENCY_POINTS = 20;
  private static final double LEAST_RECENCY = 0.5;

  /** Installs are net of removals, and only servers have them. */
  public record Trend(Subject subject, double score, long calls, long installs, long lastMillis) {}

  private record Events(Subject subject, long calls, long installs, long lastMillis) {
    Events plus(Events other) {
      return new Events(
          subject,
          calls + other.calls,
          installs + other.installs,
          Math.max(lastMillis, other.lastMillis));
    }

    Trend scored(Period period, long now) {
      double idle = Math.max(0, now - lastMillis);
      double recency = Math.max(LEAST_RECENCY, 1 - idle / period.millis);
      double score = INSTALL_POINTS * installs + CALL_POINTS * calls + RECENCY_POINTS * recency;
      return new Trend(subject, score, calls, installs, lastMillis);
    }
  }

  /** The highest score comes first. Calls that reached no server count for nothing. */
  public List<Trend> of(Scope scope) {
    long now = System.currentTimeMillis();
    boolean withInstalls = scope.kind() == null && scope.user() == null;
    return Stream.concat(calls(scope), withInstalls ? installs(scope, now) : Stream.empty())
        .collect(Collectors.toMap(Events::subject, events -> events, Events::plus))
        .values()
        .stream()
        .map(events -> events.scored(scope.period(), now))
        .sorted(
            Comparator.comparingDouble(Trend::score)
                .reversed()
                .thenComparing(Trend::subject, Subject.BY_NAME))
        .toList();
  }

  private Stream<Events> calls(Scope scope) {
    return new Usage(store)
        .of(scope).stream()
            .filter(row -> !row.subject().server().isEmpty())
            .map(
                row ->
                    new Events(row.subject(), row.tally().calls(), 0, row.tally().lastAt() / 1000));
  }

  private Stream<Events> installs(Scope scope, long now) {
    return store
        .query(
            "SELECT server, change, made_at FROM activity_installs WHERE workspace = ? AND made_at >= ?",
            row ->
                new Events(new Subject(row.getString(1), null), 0, row.getLong(2), row.getLong(3)),
            scope.workspace(),
            scope.period().startBefore(now))
        .stream()
        .filter(events -> scope.includes(events.subject.server()));
  }
}
