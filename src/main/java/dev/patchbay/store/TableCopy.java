package dev.patchbay.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Copies SQLite's rows to PostgreSQL, in every table and column that both have. It knows no table
 * by name, so a new one comes along by itself.
 */
final class TableCopy {
  private static final int BATCH_BYTES = 256 * 1024;

  private record Column(String name, boolean isBoolean) {}

  private record ForeignKey(String table, String name, String definition) {}

  private final Sql from;
  private final Sql to;
  private final List<List<?>> batch = new ArrayList<>();
  private String insert = "";
  private long bytes;

  TableCopy(Sql from, Sql to) {
    this.from = from;
    this.to = to;
  }

  /** Foreign keys are checked once at the end, so the order of rows does not matter. */
  void run() throws SQLException {
    List<ForeignKey> keys =
        to.query(
            """
            SELECT conrelid::regclass, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint
            WHERE contype = 'f' AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())""",
            row -> new ForeignKey(row.getString(1), row.getString(2), row.getString(3)));
    for (ForeignKey key : keys) {
      to.update("ALTER TABLE %s DROP CONSTRAINT %s".formatted(key.table, key.name));
    }
    for (String table : to.tables()) {
      List<Column> columns = commonColumns(table);
      if (!columns.isEmpty()) {
        copy(table, columns);
      }
    }
    for (ForeignKey key : keys) {
      to.update(
          "ALTER TABLE %s ADD CONSTRAINT %s %s".formatted(key.table, key.name, key.definition));
    }
  }

  private List<Column> commonColumns(String table) throws SQLException {
    List<String> known =
        from.query("SELECT name FROM pragma_table_info(?)", row -> row.getString(1), table);
    return to
        .query(
            """
            SELECT column_name, data_type = 'boolean' FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = ? AND is_generated = 'NEVER'""",
            row -> new Column(row.getString(1), row.getBoolean(2)),
            table)
        .stream()
        .filter(column -> known.contains(column.name))
        .toList();
  }

  /** What a migration put in the table is in the backup too, unless it was deleted. */
  private void copy(String table, List<Column> columns) throws SQLException {
    String names = columns.stream().map(Column::name).collect(Collectors.joining(", "));
    insert =
        "INSERT INTO %s (%s) VALUES (?%s)"
            .formatted(table, names, ", ?".repeat(columns.size() - 1));
    to.update("DELETE FROM " + table);
    from.forEach("SELECT " + names + " FROM " + table, row -> add(row, columns));
    flush();
    to.update("ANALYZE " + table);
  }

  private void add(ResultSet row, List<Column> columns) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    for (Column column : columns) {
      Object value = row.getObject(column.name);
      values.add(column.isBoolean && value instanceof Number bit ? bit.intValue() != 0 : value);
      bytes += value instanceof byte[] blob ? blob.length : String.valueOf(value).length();
    }
    batch.add(values);
    if (bytes >= BATCH_BYTES) {
      flush();
    }
  }

  private void flush() throws SQLException {
    to.batch(insert, batch, row -> row);
    batch.clear();
    bytes = 0;
  }
}
