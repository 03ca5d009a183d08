package dev.patchbay.activity;

import dev.patchbay.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All the calls of a period, hour by hour or day by day. */
public record Timeline(Store store) {
  /** The start is in milliseconds since 1970. */
  public record Point(long startsAt, Tally tally) {}

  /**
   * Oldest first, with those that have no calls.
   *
   * @param user null for everyone
   */
  public List<Point> of(String workspace, Period period, @Nullable String user) {
    long now = System.currentTimeMillis();
    long from = period.startBefore(now);
    Map<Long, Tally> points = new TreeMap<>();
    period.grain.starts(from, now + 1).forEach(start -> points.put(start, new Tally()));
    Condition totals =
        new Owner(workspace, user)
            .tallies(period.grain, from, now + 1)
            .and("item = ?", Tallies.TOTAL);
    store.query(
        "SELECT starts_at, tally FROM activity_tallies WHERE " + totals.text(),
        row -> Objects.requireNonNull(points.get(row.getLong(1))).merge(row.getBytes(2)),
        totals.values());
    return points.entrySet().stream().map(at -> new Point(at.getKey(), at.getValue())).toList();
  }
}
