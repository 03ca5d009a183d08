package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Lists the recorded calls, oldest first. */
public record Calls(Store store, Vault vault) {
  private static final long PAGE_BYTES = 512 * 1024;
  private static final int AT_ONCE = 16;

  /** Some calls, and the position from which {@link #after} gives the ones written since. */
  public record Page(List<Entry> entries, long next) {}

  private record SeriesRow(long id, String item, long lastAt) {}

  private record PackRow(long position, long lastAt) {}

  /**
   * The latest calls can only lie in the latest packs, and those in the latest series. So the work
   * grows with the limit and with the number of series, and not with the number of calls.
   */
  public Page latest(Filter filter, int limit) {
    return store.read(
        new Page(List.of(), 0),
        sql -> {
          long end = Ledger.end(sql);
          Newest<Entry> newest = new Newest<>(limit, filter.sinceMicros(), Entry::at);
          List<PackRow> packs = latestPacks(sql, filter, limit, end);
          for (int i = 0; i < packs.size() && packs.get(i).lastAt >= newest.floor(); i += AT_ONCE) {
            List<Long> positions =
                packs.stream().skip(i).limit(AT_ONCE).map(PackRow::position).toList();
            unpack(sql, filter.onPacks().in("p.position", positions), limit).forEach(newest::offer);
          }
          return new Page(inOrder(newest.latestFirst(), filter), end);
        });
  }

  /** Some of what any process has written from a position on. It stays there if that is nothing. */
  public Page after(Filter filter, long position) {
    return store.read(
        new Page(List.of(), position),
        sql -> {
          long next = Math.min(Ledger.end(sql), position + PAGE_BYTES);
          Condition page = filter.onPacks().and("p.position BETWEEN ? AND ?", position, next - 1);
          return new Page(inOrder(unpack(sql, page, Integer.MAX_VALUE), filter), next);
        });
  }

  /** The {@code request} and {@code response}, if they were kept. */
  public Fields payloadsOf(Entry.Call call) {
    String sealed = call.sealedPayloads();
    return sealed == null
        ? Fields.EMPTY
        : store.read(
            Fields.EMPTY, sql -> Json.parse(vault.open(sql, Payloads.PURPOSE, sealed)).fields());
  }

  private static List<Entry> inOrder(List<Entry> entries, Filter filter) {
    long since = filter.sinceMicros();
    return entries.stream()
        .filter(entry -> entry.at() >= since)
        .sorted(Comparator.comparingLong(Entry::at))
        .toList();
  }

  private static List<PackRow> latestPacks(Sql sql, Filter filter, int limit, long end)
      throws SQLException {
    Newest<PackRow> newest = new Newest<>(limit, filter.sinceMicros(), PackRow::lastAt);
    for (SeriesRow series : latestSeries(sql, filter, limit)) {
      if (series.lastAt < newest.floor()) {
        break;
      }
      Condition its =
          new Condition()
              .and("series = ?", series.id)
              .and("last_at >= ?", newest.floor())
              .and("position < ?", end);
      if (filter.item() != null
          && series.item.equals(Series.OTHER)
          && !filter.item().equals(Series.OTHER)) {
        its.and(
            "SUBSTR(name, 1, 256) = SUBSTR(?, 1, 256) AND name = ?", filter.item(), filter.item());
      }
      sql.query(
              "SELECT position, last_at FROM activity_packs WHERE %s ORDER BY last_at DESC LIMIT %d"
                  .formatted(its.text(), limit),
              row -> new PackRow(row.getLong(1), row.getLong(2)),
              its.values())
          .forEach(newest::offer);
    }
    return newest.latestFirst();
  }

  /** A series of other items may not hold the one that is asked for, so then none is left out. */
  private static List<SeriesRow> latestSeries(Sql sql, Filter filter, int limit)
      throws SQLException {
    Condition matching = filter.onSeries();
    return sql.query(
        "SELECT s.id, i.name, s.last_at FROM activity_items i, activity_series s WHERE "
            + matching.text()
            + " ORDER BY s.last_at DESC"
            + (filter.item() == null ? " LIMIT " + limit : ""),
        row -> new SeriesRow(row.getLong(1), row.getString(2), row.getLong(3)),
        matching.values());
  }

  /** The last calls of each of some packs. A cross join makes SQLite start from the packs. */
  private static List<Entry> unpack(Sql sql, Condition packs, int limit) throws SQLException {
    return sql
        .query(
            """
            SELECT i.workspace, i.server, i.kind, COALESCE(p.name, i.name) AS item, s.key_id,
                   s.user_name, s.outcome, p.last_at, p.calls, p.details, p.payloads
            FROM activity_packs p CROSS JOIN activity_series s CROSS JOIN activity_items i WHERE
            """
                + packs.text(),
            row -> entries(row, limit),
            packs.values())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static List<Entry> entries(ResultSet pack, int limit) throws SQLException {
    Series series =
        new Series(
            pack.getString("workspace"),
            pack.getString("server"),
            Kind.valueOf(pack.getString("kind")),
            pack.getString("item"),
            pack.getString("key_id"),
            pack.getString("user_name"),
            Outcome.valueOf(pack.getString("outcome")));
    long calls = pack.getLong("calls");
    byte[] details = pack.getBytes("details");
    if (details == null) {
      return List.of(new Entry.Gap(series, pack.getLong("last_at"), calls));
    }
    String payloads = pack.getString("payloads");
    List<Entry> entries = new ArrayList<>();
    Measure.readAll(
        ByteBuffer.wrap(details),
        calls - limit,
        call -> entries.add(new Entry.Call(series, call, payloads)));
    return entries;
  }
}
