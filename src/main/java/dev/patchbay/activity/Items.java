package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds and makes the rows of what is called, within one transaction. */
final class Items {
  private static final int MAX_LISTED_NAMES = 2000;

  /** For resource URIs and unknown names, which callers can make up. */
  private static final int MAX_FREE_NAMES = 100;

  private record Group(String workspace, String server, Kind kind) {
    int limit() {
      return server.isEmpty() || kind == Kind.RESOURCE ? MAX_FREE_NAMES : MAX_LISTED_NAMES;
    }
  }

  private final Sql sql;
  private final Map<Group, Set<Long>> ids = new HashMap<>();

  /** In order, or two nodes that add the same ones could each wait for the other. */
  private final Map<Long, Series> added = new TreeMap<>();

  Items(Sql sql) {
    this.sql = sql;
  }

  static long idOf(Series series) {
    return Ids.of(series.workspace(), series.server(), series.kind(), series.item());
  }

  /** The series that the calls are counted under, whose item has a row after {@link #write}. */
  Series admit(Series series) throws SQLException {
    Group group = new Group(series.workspace(), series.server(), series.kind());
    Set<Long> known = idsOf(group);
    boolean fits = known.size() < group.limit() || known.contains(idOf(series));
    Series admitted = fits ? series : series.withItem(Series.OTHER);
    long id = idOf(admitted);
    if (known.add(id)) {
      added.put(id, admitted);
    }
    return admitted;
  }

  private Set<Long> idsOf(Group group) throws SQLException {
    Set<Long> known = ids.get(group);
    if (known == null) {
      known =
          new HashSet<>(
              sql.query(
                  "SELECT id FROM activity_items WHERE workspace = ? AND server = ? AND kind = ?",
                  row -> row.getLong(1),
                  group.workspace,
                  group.server,
                  group.kind.name()));
      ids.put(group, known);
    }
    return known;
  }

  void write() throws SQLException {
    sql.batch(
        "INSERT INTO activity_items (id, workspace, server, kind, name) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        added.values(),
        its -> List.of(idOf(its), its.workspace(), its.server(), its.kind().name(), its.item()));
  }
}
