package dev.patchbay.activity;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** What one batch adds to the stored figures of each owner and grain. */
final class Tallies {
  /** Stands for all items together. */
  static final long TOTAL = 0;

  private static final int AT_ONCE = 256;

  private record Slot(String workspace, long owner, Grain grain, long startsAt, long item) {}

  private record Row(long id, Slot slot, Tally tally) {}

  private final int lane;
  private final Map<Slot, Row> added = new HashMap<>();

  Tallies(int lane) {
    this.lane = lane;
  }

  /** A whole pack counts in the hour of its last call. */
  void add(long item, Pack pack) {
    Tally calls = new Tally();
    pack.addTo(calls);
    String workspace = pack.series().workspace();
    for (Owner owner :
        List.of(new Owner(workspace, null), new Owner(workspace, pack.series().user()))) {
      add(calls, owner, owner.grains(), item);
      add(calls, owner, Grain.SHOWN, TOTAL);
    }
  }

  private void add(Tally calls, Owner owner, List<Grain> grains, long item) {
    long id = owner.id();
    byte[] bytes = calls.toBytes();
    for (Grain grain : grains) {
      Slot slot =
          new Slot(owner.workspace(), id, grain, grain.startOf(calls.lastAt() / 1000), item);
      added.computeIfAbsent(slot, this::newRow).tally.merge(bytes);
    }
  }

  private Row newRow(Slot slot) {
    return new Row(
        Ids.of(lane, slot.owner, slot.grain, slot.startsAt, slot.item), slot, new Tally());
  }

  void write(Sql sql) throws SQLException {
    List<Row> rows = List.copyOf(added.values());
    for (int from = 0; from < rows.size(); from += AT_ONCE) {
      addStored(sql, rows.subList(from, Math.min(rows.size(), from + AT_ONCE)));
    }
    sql.batch(
        """
        INSERT INTO activity_tallies (id, workspace, owner, grain, starts_at, item, tally) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET tally = excluded.tally
        """,
        rows,
        row ->
            List.of(
                row.id,
                row.slot.workspace,
                row.slot.owner,
                row.slot.grain.name(),
                row.slot.startsAt,
                row.slot.item,
                row.tally.toBytes()));
  }

  private static void addStored(Sql sql, List<Row> rows) throws SQLException {
    Map<Long, Tally> byId = rows.stream().collect(Collectors.toMap(Row::id, Row::tally));
    Condition among = new Condition().in("id", List.copyOf(byId.keySet()));
    sql.forEach(
        "SELECT id, tally FROM activity_tallies WHERE " + among.text(),
        stored -> Objects.requireNonNull(byId.get(stored.getLong(1))).merge(stored.getBytes(2)),
        among.values());
  }
}
