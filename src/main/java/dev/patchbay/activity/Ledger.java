package dev.patchbay.activity;

import dev.patchbay.store.Sql;
import dev.patchbay.store.StoreException;
import dev.patchbay.store.Vault;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Appends packs to the store, and counts them. A pack's position is the room that all earlier ones
 * took. Batches commit in the order of their positions, so it is both a cursor that no process can
 * slip a row behind, and the measure by which old packs are deleted.
 *
 * <p>Nodes count side by side, each in the rows of a lane that it has to itself for one batch.
 */
final class Ledger {
  private static final String END = "activity-end";

  /** About what a row and its index entries take, apart from its texts and details. */
  private static final int ROW_BYTES = 100;

  /** A pack's row, with its offset within the batch. */
  private record Row(
      long offset, long series, @Nullable String name, Pack pack, @Nullable String payloads) {
    private byte @Nullable [] details() {
      return pack instanceof Pack.Listed listed ? listed.details().array() : null;
    }

    long bytes() {
      byte[] details = details();
      return ROW_BYTES
          + (name == null ? 0 : 2L * name.length())
          + (details == null ? 0 : details.length)
          + (payloads == null ? 0 : payloads.length());
    }

    List<?> valuesFrom(long start) {
      return Arrays.asList(
          start + offset, series, name, pack.lastAt(), pack.calls(), details(), payloads);
    }
  }

  private final Vault vault;
  private boolean warned;

  Ledger(Vault vault) {
    this.vault = vault;
  }

  /** The position that the next pack will have. */
  static long end(Sql sql) throws SQLException {
    return Long.parseLong(sql.setting(END).orElse("0"));
  }

  void write(Sql sql, List<Pack> packs) throws SQLException {
    int lane = freeLane(sql);
    Tallies tallies = new Tallies(lane);
    List<List<?>> seriesRows = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    long bytes = 0;
    for (Map.Entry<Series, List<Pack>> group : bySeries(sql, packs).entrySet()) {
      Series series = group.getKey();
      long item = Items.idOf(series);
      long id = Ids.of(lane, item, series.outcome(), series.key(), series.user());
      long lastAt = group.getValue().stream().mapToLong(Pack::lastAt).max().orElseThrow();
      seriesRows.add(
          List.of(id, item, series.key(), series.user(), series.outcome().name(), lastAt));
      for (Pack pack : group.getValue()) {
        String name = pack.series().equals(series) ? null : pack.series().item();
        String payloads = pack instanceof Pack.Listed listed ? seal(sql, listed.payloads()) : null;
        Row row = new Row(bytes, id, name, pack, payloads);
        rows.add(row);
        bytes += row.bytes();
        tallies.add(item, pack);
      }
    }
    sql.batch(
        """
        INSERT INTO activity_series AS s (id, item, key_id, user_name, outcome, last_at) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET last_at = excluded.last_at WHERE s.last_at < excluded.last_at
        """,
        seriesRows,
        row -> row);
    tallies.write(sql);
    append(sql, rows, bytes);
  }

  /** The lowest, so that there are only as many as there have been batches at one moment. */
  private static int freeLane(Sql sql) throws SQLException {
    int lane = 0;
    while (!sql.claim("activity lane " + lane)) {
      lane++;
    }
    return lane;
  }

  /** This comes last, as other nodes wait for the row of the end until the commit. */
  private static void append(Sql sql, List<Row> rows, long bytes) throws SQLException {
    long end =
        sql.first(
                """
                INSERT INTO settings AS s (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE
                SET value = CAST(CAST(s.value AS BIGINT) + CAST(excluded.value AS BIGINT) AS TEXT) RETURNING value
                """,
                row -> Long.parseLong(row.getString(1)),
                END,
                Long.toString(bytes))
            .orElseThrow();
    sql.batch(
        "INSERT INTO activity_packs (position, series, name, last_at, calls, details, payloads) VALUES (?, ?, ?, ?, ?, ?, ?)",
        rows,
        row -> row.valuesFrom(end - bytes));
  }

  /** The calls of a workspace that has been removed go with it. */
  private static Map<Series, List<Pack>> bySeries(Sql sql, List<Pack> packs) throws SQLException {
    Items items = new Items(sql);
    Set<String> workspaces =
        Set.copyOf(sql.query("SELECT name FROM workspaces", row -> row.getString(1)));
    Map<Series, List<Pack>> groups = new HashMap<>();
    for (Pack pack : packs) {
      if (workspaces.contains(pack.series().workspace())) {
        groups
            .computeIfAbsent(items.admit(pack.series().asStored()), first -> new ArrayList<>())
            .add(pack);
      }
    }
    items.write();
    return groups;
  }

  /** Without the key, the call is still recorded. */
  private @Nullable String seal(Sql sql, @Nullable String payloads) throws SQLException {
    try {
      return payloads == null ? null : vault.seal(sql, Payloads.PURPOSE, payloads);
    } catch (StoreException e) {
      if (!warned) {
        LoggerFactory.getLogger(Ledger.class).error("Payloads are left out. {}", e.getMessage());
      }
      warned = true;
      return null;
    }
  }
}
