package dev.patchbay.activity;

import dev.patchbay.config.ActivitySettings;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.util.Optional;

/** Deletes what is too old or takes too much room, in steps that keep no other writer waiting. */
final class Retention {
  private static final long STEP_BYTES = 512 * 1024;
  private static final int MAX_STEPS = 16;

  private final Store store;
  private long sweptHour;

  Retention(Store store) {
    this.store = store;
  }

  /** Whatever is left to delete goes the next time. */
  void apply(ActivitySettings settings) {
    long now = System.currentTimeMillis();
    long keptFrom = now - settings.retention().toMillis();
    if (trim(keptFrom * 1000, settings.maxBytes()) && sweptHour != Grain.HOUR.startOf(now)) {
      store.change(sql -> sweep(sql, now, keptFrom));
      sweptHour = Grain.HOUR.startOf(now);
    }
  }

  /** Deletes from the oldest pack on. Returns whether it came to one that stays. */
  private boolean trim(long keptFromMicros, long maxBytes) {
    long keptPosition = store.read(0L, Ledger::end) - maxBytes;
    for (int step = 0; step < MAX_STEPS; step++) {
      Optional<Long> first =
          store
              .query(
                  """
                  SELECT position FROM activity_packs
                  WHERE position = (SELECT MIN(position) FROM activity_packs) AND (position < ? OR last_at < ?)
                  """,
                  row -> row.getLong(1),
                  keptPosition,
                  keptFromMicros)
              .stream()
              .findFirst();
      if (first.isEmpty()) {
        return true;
      }
      store.change(
          "activity retention",
          sql ->
              sql.update(
                  "DELETE FROM activity_packs WHERE position < ? AND (position < ? OR last_at < ?)",
                  first.get() + STEP_BYTES,
                  keptPosition,
                  keptFromMicros));
    }
    return false;
  }

  /** Figures outlive their calls for as long as a period needs them. */
  private static void sweep(Sql sql, long now, long keptFrom) throws SQLException {
    sql.update("DELETE FROM activity_series WHERE last_at < ?", keptFrom * 1000);
    sql.update("DELETE FROM activity_receipts WHERE written_at < ?", keptFrom);
    long daysFrom = Math.min(Period.MONTH.startBefore(now), Grain.DAY.startOf(keptFrom));
    for (Grain grain : Grain.values()) {
      sql.update(
          "DELETE FROM activity_tallies WHERE grain = ? AND starts_at < ?",
          grain.name(),
          grain.compareTo(Grain.DAY) < 0 ? Period.DAY.startBefore(now) : daysFrom);
    }
    sql.update(
        "DELETE FROM activity_items WHERE NOT EXISTS (SELECT 1 FROM activity_tallies t WHERE t.item = activity_items.id)");
  }
}
