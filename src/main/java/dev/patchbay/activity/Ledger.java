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
 * took. It is given out under the write lock, so it is both a cursor that no process can slip a row
 * behind, and the measure by which old packs are deleted.
 */
final class Ledger {
  private static final String END = "activity-end";

  /** About what a row and its index entries take, apart from its texts and details. */
  private static final int ROW_BYTES = 100;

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
    Items items = new Items(sql);
    Tallies tallies = new Tallies();
    List<List<?>> rows = new ArrayList<>();
    long position = end(sql);
    for (Map.Entry<Series, List<Pack>> group : bySeries(sql, items, packs).entrySet()) {
      Series series = group.getKey();
      long item = items.idOf(series);
      long id = touch(sql, item, series, group.getValue());
      for (Pack pack : group.getValue()) {
        String name = pack.series().equals(series) ? null : pack.series().item();
        byte[] details = pack instanceof Pack.Listed listed ? listed.details().array() : null;
        String payloads = pack instanceof Pack.Listed listed ? seal(sql, listed.payloads()) : null;
        rows.add(Arrays.asList(position, id, name, pack.lastAt(), pack.calls(), details, payloads));
        position +=
            ROW_BYTES
                + (name == null ? 0 : 2L * name.length())
                + (details == null ? 0 : details.length)
                + (payloads == null ? 0 : payloads.length());
        tallies.add(item, pack);
      }
    }
    sql.batch(
        "INSERT INTO activity_packs (position, series, name, last_at, calls, details, payloads) VALUES (?, ?, ?, ?, ?, ?, ?)",
        rows,
        row -> row);
    tallies.write(sql);
    sql.set(END, Long.toString(position));
  }

  /** The calls of a workspace that has been removed go with it. */
  private static Map<Series, List<Pack>> bySeries(Sql sql, Items items, List<Pack> packs)
      throws SQLException {
    Set<String> workspaces =
        Set.copyOf(sql.query("SELECT name FROM workspaces", row -> row.getString(1)));
    Map<Series, List<Pack>> groups = new HashMap<>();
    for (Pack pack : packs) {
      if (workspaces.contains(pack.series().workspace())) {
        groups.computeIfAbsent(items.admit(pack.series()), first -> new ArrayList<>()).add(pack);
      }
    }
    return groups;
  }

  /** Notes the series' latest call, and gives its id. */
  private static long touch(Sql sql, long item, Series series, List<Pack> packs)
      throws SQLException {
    return sql.first(
            """
            INSERT INTO activity_series AS s (id, item, key_id, user_name, outcome, last_at)
            VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM activity_series), ?, ?, ?, ?, ?)
            ON CONFLICT (item, user_name, key_id, outcome) DO UPDATE
            SET last_at = CASE WHEN excluded.last_at > s.last_at THEN excluded.last_at ELSE s.last_at END
            RETURNING id
            """,
            row -> row.getLong(1),
            item,
            series.key(),
            series.user(),
            series.outcome().name(),
            packs.stream().mapToLong(Pack::lastAt).max().orElseThrow())
        .orElseThrow();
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
