package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** A piece of a source that is found as one. */
record Passage(long id, String source, String title, Section section) {
  /** In the order of their ids, without those that have been removed. */
  static List<Passage> load(Sql sql, Collection<Long> ids) throws SQLException {
    return sql.query(
        "SELECT p.id, p.source, s.title, p.body, p.page, p.heading FROM passages p"
            + " JOIN search_sources s ON s.id = p.source WHERE p.id IN "
            + placeholders(ids)
            + " ORDER BY p.id",
        Passage::read,
        ids.toArray());
  }

  static String placeholders(Collection<Long> ids) {
    return ids.isEmpty()
        ? "(NULL)"
        : "(" + String.join(",", Collections.nCopies(ids.size(), "?")) + ")";
  }

  private static Passage read(ResultSet row) throws SQLException {
    Integer page = row.getObject(5) == null ? null : row.getInt(5);
    return new Passage(
        row.getLong(1),
        row.getString(2),
        row.getString(3),
        new Section(row.getString(4), page, row.getString(6)));
  }

  /** What it stands under. A passage often never names its own subject. */
  String label() {
    String heading = section.heading();
    return heading == null || heading.equals(title) ? title : title + "\n" + heading;
  }

  String withLabel() {
    return label() + "\n" + section.text();
  }
}
