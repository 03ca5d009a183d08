package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up the stored figures of a period, without reading any call. */
public record Usage(Store store) {
  /**
   * Which figures to give.
   *
   * @param server null for every one
   * @param kind a row for each item of this kind, or null for a row for each server
   * @param user whose calls to count, or null for everyone's
   */
  public record Scope(
      String workspace,
      Period period,
      @Nullable String server,
      @Nullable Kind kind,
      @Nullable String user) {
    public Scope(String workspace, Period period, @Nullable String server, @Nullable Kind kind) {
      this(workspace, period, server, kind, null);
    }

    boolean includes(String name) {
      return server == null || server.equals(name);
    }
  }

  /** A whole server, or one of its items. */
  public record Subject(String server, @Nullable String item) {
    static final Comparator<Subject> BY_NAME =
        Comparator.comparing(Subject::server)
            .thenComparing(Subject::item, Comparator.nullsFirst(Comparator.naturalOrder()));
  }

  /** The figures of one subject. */
  public record Row(Subject subject, Tally tally) {}

  private record Item(long id, String server, Kind kind, String name) {}

  /** The most called come first. */
  public List<Row> of(Scope scope) {
    return store.read(Map.<Subject, Tally>of(), sql -> sum(sql, scope)).entrySet().stream()
        .map(sum -> new Row(sum.getKey(), sum.getValue()))
        .filter(row -> row.tally.calls() > 0)
        .sorted(
            Comparator.comparingLong((Row row) -> -row.tally.calls())
                .thenComparing(Row::subject, Subject.BY_NAME))
        .toList();
  }

  private static Map<Subject, Tally> sum(Sql sql, Scope scope) throws SQLException {
    Map<Subject, Tally> sums = new HashMap<>();
    Map<Long, Tally> sumOfItem = new HashMap<>();
    for (Item item : items(sql, scope.workspace)) {
      if (scope.includes(item.server) && (scope.kind == null || scope.kind == item.kind)) {
        Subject subject = new Subject(item.server, scope.kind == null ? null : item.name);
        sumOfItem.put(item.id, sums.computeIfAbsent(subject, first -> new Tally()));
      }
    }
    Sql.Visitor adding =
        row -> {
          Tally sum = sumOfItem.get(row.getLong(1));
          if (sum != null) {
            sum.merge(row.getBytes(2));
          }
        };
    Owner owner = new Owner(scope.workspace, scope.user);
    long now = System.currentTimeMillis();
    long from = scope.period.startBefore(now);
    for (Grain grain : owner.grains()) {
      long until = Math.min(now + 1, grain.handOver(from, owner.grains()));
      Condition tallies = owner.tallies(grain, from, until);
      sql.forEach(
          "SELECT item, tally FROM activity_tallies WHERE " + tallies.text(),
          adding,
          tallies.values());
      from = until;
    }
    return sums;
  }

  private static List<Item> items(Sql sql, String workspace) throws SQLException {
    return sql.query(
        "SELECT id, server, kind, name FROM activity_items WHERE workspace = ?",
        row ->
            new Item(
                row.getLong(1), row.getString(2), Kind.valueOf(row.getString(3)), row.getString(4)),
        workspace);
  }
}
