package dev.patchbay.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Statements on one connection. Values are always bound to a {@code ?}, never put in the text. */
public final class Sql {
  /** Makes a value of the current row. */
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;

  Sql(Connection connection) {
    this.connection = connection;
  }

  public <T> List<T> query(String statement, Row<T> reader, @Nullable Object... values)
      throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement);
        ResultSet rows = bind(prepared, values).executeQuery()) {
      List<T> found = new ArrayList<>();
      while (rows.next()) {
        found.add(reader.read(rows));
      }
      return found;
    }
  }

  public <T> Optional<T> first(String statement, Row<T> reader, @Nullable Object... values)
      throws SQLException {
    return query(statement, reader, values).stream().findFirst();
  }

  /** Gives the number of rows that changed. */
  public int update(String statement, @Nullable Object... values) throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      return bind(prepared, values).executeUpdate();
    }
  }

  /** Runs the statement once for each item. */
  public <T> void batch(String statement, Collection<T> items, Function<T, List<?>> values)
      throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      for (T item : items) {
        bind(prepared, values.apply(item).toArray()).addBatch();
      }
      prepared.executeBatch();
    }
  }

  /** Tells every process that watches the topic, once this transaction commits. */
  public void announce(String topic) throws SQLException {
    update(
        "INSERT INTO changes (topic, version) VALUES (?, 1) ON CONFLICT (topic) DO UPDATE SET version = changes.version + 1",
        topic);
  }

  /** One of the few values that need no table of their own. */
  public Optional<String> setting(String name) throws SQLException {
    return first("SELECT value FROM settings WHERE name = ?", row -> row.getString(1), name);
  }

  public void set(String name, String value) throws SQLException {
    update(
        "INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        name,
        value);
  }

  private static PreparedStatement bind(PreparedStatement prepared, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      prepared.setObject(i + 1, values[i]);
    }
    return prepared;
  }

  /** Call before storing anything for a workspace, which may so far exist only in a config file. */
  public void ensureWorkspace(String name) throws SQLException {
    update("INSERT INTO workspaces (name) VALUES (?) ON CONFLICT DO NOTHING", name);
  }
}
