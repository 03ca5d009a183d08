package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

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
  private final Map<Group, Map<String, Long>> ids = new HashMap<>();

  Items(Sql sql) {
    this.sql = sql;
  }

  /** The series that the calls are counted under, whose item now has a row. */
  Series admit(Series series) throws SQLException {
    Group group = groupOf(series);
    Map<String, Long> known = idsOf(group);
    boolean fits = known.size() < group.limit() || known.containsKey(series.item());
    String name = fits ? series.item() : Series.OTHER;
    if (!known.containsKey(name)) {
      known.put(name, insert(group, name));
    }
    return series.withItem(name);
  }

  long idOf(Series admitted) throws SQLException {
    return Objects.requireNonNull(idsOf(groupOf(admitted)).get(admitted.item()));
  }

  private static Group groupOf(Series series) {
    return new Group(series.workspace(), series.server(), series.kind());
  }

  private Map<String, Long> idsOf(Group group) throws SQLException {
    Map<String, Long> known = ids.get(group);
    if (known == null) {
      known = new HashMap<>();
      for (Map.Entry<String, Long> item :
          sql.query(
              "SELECT name, id FROM activity_items WHERE workspace = ? AND server = ? AND kind = ?",
              row -> Map.entry(row.getString(1), row.getLong(2)),
              group.workspace,
              group.server,
              group.kind.name())) {
        known.put(item.getKey(), item.getValue());
      }
      ids.put(group, known);
    }
    return known;
  }

  private long insert(Group group, String name) throws SQLException {
    return sql.first(
            """
            INSERT INTO activity_items (id, workspace, server, kind, name)
            VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM activity_items), ?, ?, ?, ?) RETURNING id
            """,
            row -> row.getLong(1),
            group.workspace,
            group.server,
            group.kind.name(),
            name)
        .orElseThrow();
  }
}
