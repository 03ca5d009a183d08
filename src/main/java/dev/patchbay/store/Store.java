package dev.patchbay.store;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The database, which several processes may use at once: SQLite in a home, or a PostgreSQL that
 * nodes share. Every method that uses it blocks, and may be called from any thread but the event
 * loop.
 */
public final class Store implements AutoCloseable {
  /** Statements that give a value. */
  public interface Work<T> {
    T run(Sql sql) throws SQLException;
  }

  /** Statements that give none. */
  public interface Change {
    void run(Sql sql) throws SQLException;
  }

  private final Path home;
  private final Database database;
  private final Vault vault;

  /** The SQLite store of a home. */
  public Store(Path home) {
    this(home, new SqliteDatabase(SqliteFile.in(home)), new Vault(home));
  }

  private Store(Path home, Database database, Vault vault) {
    this.home = home;
    this.database = database;
    this.vault = vault;
  }

  /** The store that the environment selects. Nothing is opened yet. */
  public static Store of(Path home, Map<String, String> environment) {
    if (environment.getOrDefault(PostgresSettings.URL, "").isBlank()) {
      return new Store(home);
    }
    PostgresSettings settings = PostgresSettings.of(environment);
    return new Store(home, new PostgresDatabase(settings), new Vault(home, settings.secret()));
  }

  public Path home() {
    return home;
  }

  public Vault vault() {
    return vault;
  }

  public Dialect dialect() {
    return database.dialect();
  }

  /** Where the data is, fit to be shown. */
  public String name() {
    return database.name();
  }

  /** Of a PostgreSQL store's first host. */
  public InetSocketAddress serverAddress() {
    return ((PostgresDatabase) database).serverAddress();
  }

  Database database() {
    return database;
  }

  public boolean exists() {
    return database.exists();
  }

  /** Lets the driver load while other things do. Any trouble shows when the store is used. */
  public void openEarly() {
    try {
      read(true, sql -> true);
    } catch (StoreException e) {
      // The first real use fails in the same way.
    }
  }

  /** Gives {@code ifEmpty} while there is no database. */
  public <T> T read(T ifEmpty, Work<T> work) {
    return database.read(ifEmpty, work);
  }

  public <T> List<T> query(String statement, Sql.Row<T> reader, @Nullable Object... values) {
    return read(List.of(), sql -> sql.query(statement, reader, values));
  }

  /**
   * One transaction, with no other writer beside it on any node. When this returns, it is on the
   * disk.
   */
  public <T> T write(Work<T> work) {
    return database.write(null, unlessNewer(work));
  }

  /**
   * A write for what happens often, beside which those on other subjects may run. So it may change
   * only rows that no other subject does.
   */
  public <T> T write(String subject, Work<T> work) {
    return database.write(subject, unlessNewer(work));
  }

  public void change(Change change) {
    write(asWork(change));
  }

  public void change(String subject, Change change) {
    write(subject, asWork(change));
  }

  /** A newer Patchbay may have migrated the database since this one opened it. */
  private <T> Work<T> unlessNewer(Work<T> work) {
    return sql -> {
      Migrations.refuseNewer(sql, name());
      return work.run(sql);
    };
  }

  private static Work<Boolean> asWork(Change change) {
    return sql -> {
      change.run(sql);
      return true;
    };
  }

  @Override
  public void close() {
    database.close();
  }
}
