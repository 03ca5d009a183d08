package dev.patchbay.activity;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one batch adds to the stored figures of each grain. */
final class Tallies {
  private record Slot(String workspace, Grain grain, long startsAt, long item) {}

  private final Map<Slot, Tally> added = new HashMap<>();

  /** A whole pack counts in the hour of its last call. */
  void add(long item, Pack pack) {
    long startsAt = Grain.HOUR.startOf(pack.lastAt() / 1000);
    pack.addTo(tallyOf(new Slot(pack.series().workspace(), Grain.HOUR, startsAt, item)));
  }

  void write(Sql sql) throws SQLException {
    for (Slot hour : List.copyOf(added.keySet())) {
      byte[] tally = tallyOf(hour).toBytes();
      for (Grain grain : EnumSet.complementOf(EnumSet.of(Grain.HOUR))) {
        tallyOf(new Slot(hour.workspace, grain, grain.startOf(hour.startsAt), hour.item))
            .merge(tally);
      }
    }
    for (Slot slot : added.keySet()) {
      sql.first(
              "SELECT tally FROM activity_tallies WHERE workspace = ? AND grain = ? AND starts_at = ? AND item = ?",
              row -> row.getBytes(1),
              slot.workspace,
              slot.grain.name(),
              slot.startsAt,
              slot.item)
          .ifPresent(tallyOf(slot)::merge);
    }
    sql.batch(
        """
        INSERT INTO activity_tallies (workspace, grain, starts_at, item, tally) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (workspace, grain, starts_at, item) DO UPDATE SET tally = excluded.tally
        """,
        added.keySet(),
        slot ->
            List.of(
                slot.workspace,
                slot.grain.name(),
                slot.startsAt,
                slot.item,
                tallyOf(slot).toBytes()));
  }

  private Tally tallyOf(Slot slot) {
    return added.computeIfAbsent(slot, first -> new Tally());
  }
}
