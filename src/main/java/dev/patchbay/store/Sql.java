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

  /** Does something with the current row. */
  public interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final Dialect dialect;

  Sql(Connection connection, Dialect dialect) {
    this.connection = connection;
    this.dialect = dialect;
  }

  public Dialect dialect() {
    return dialect;
  }

  public <T> List<T> query(String statement, Row<T> reader, @Nullable Object... values)
      throws SQLException {
    List<T> found = new ArrayList<>();
    forEach(statement, row -> found.add(reader.read(row)), values);
    return found;
  }

  public void forEach(String statement, Visitor visitor, @Nullable Object... values)
      throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement);
        ResultSet rows = bind(prepared, values).executeQuery()) {
      while (rows.next()) {
        visitor.visit(rows);
      }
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

  /** Runs it for each item. PostgreSQL joins inserts into one, so no two may be for one row. */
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
    if (dialect == Dialect.POSTGRES) {
      update("NOTIFY " + PostgresFeed.CHANNEL);
    }
  }

  /** Adds a subject to this write, unless another write is on it. */
  public boolean claim(String subject) throws SQLException {
    return dialect == Dialect.SQLITE || Locks.takeIfFree(this, subject);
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

  /** PostgreSQL's text cannot hold NUL. */
  private PreparedStatement bind(PreparedStatement prepared, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      prepared.setObject(
          i + 1,
          dialect == Dialect.POSTGRES && values[i] instanceof String text
              ? text.replace('\0', '\uFFFD')
              : values[i]);
    }
    return prepared;
  }

  /** Call before storing anything for a workspace, which may so far exist only in a config file. */
  public void ensureWorkspace(String name) throws SQLException {
    update("INSERT INTO workspaces (name) VALUES (?) ON CONFLICT DO NOTHING", name);
  }

  /** The names of the tables, leaving out any in another schema. */
  List<String> tables() throws SQLException {
    return query(
        dialect == Dialect.SQLITE
            ? "SELECT name FROM sqlite_master WHERE type = 'table'"
            : "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()",
        row -> row.getString(1));
  }

  /**
   * On SQLite it takes the write lock first, as a reader that asks for it later is refused without
   * a wait. On PostgreSQL each statement sees what was committed while it waited for a lock.
   */
  <T> T inTransaction(Store.Work<T> work) throws SQLException {
    update(dialect == Dialect.SQLITE ? "BEGIN IMMEDIATE" : "BEGIN ISOLATION LEVEL READ COMMITTED");
    try {
      T result = work.run(this);
      update("COMMIT");
      return result;
    } catch (SQLException | RuntimeException | Error e) {
      try {
        update("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }
}
