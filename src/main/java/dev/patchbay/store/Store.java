package dev.patchbay.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * The database of one home, which several processes may use at once. It is made by the first write,
 * so a Patchbay that stores nothing loads none of it. Every method blocks, and may be called from
 * any thread but the event loop.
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

  private final SqliteFile file;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean ready;

  public Store(Path home) {
    this.file = SqliteFile.in(home);
  }

  public Path home() {
    return file.folder();
  }

  public boolean exists() {
    return ready || Files.exists(file.path());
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
    if (!exists()) {
      return ifEmpty;
    }
    try {
      return connected(work);
    } catch (SQLException | IOException e) {
      // Opening takes some writing, which a full disk or a read-only home does not allow.
      if (!ready && !file.hasLog()) {
        return readAtRest(ifEmpty, work, file.explain(e));
      }
      throw file.explain(e);
    }
  }

  private <T> T readAtRest(T ifEmpty, Work<T> work, StoreException whyNotOpen) {
    try (Connection connection = file.connectAtRest()) {
      Sql sql = new Sql(connection);
      if (Migrations.isCurrent(sql, file.path())) {
        return work.run(sql);
      }
      if (Migrations.isBlank(sql)) {
        return ifEmpty;
      }
    } catch (SQLException e) {
      whyNotOpen.addSuppressed(e);
    }
    throw whyNotOpen;
  }

  public <T> List<T> query(String statement, Sql.Row<T> reader, @Nullable Object... values) {
    return read(List.of(), sql -> sql.query(statement, reader, values));
  }

  /** One transaction, with no other writer beside it. When this returns, it is on the disk. */
  public <T> T write(Work<T> work) {
    Work<T> unlessNewer =
        sql -> {
          // A newer Patchbay may have migrated the database since this one opened it.
          Migrations.isCurrent(sql, file.path());
          return work.run(sql);
        };
    try {
      return connected(sql -> SqliteFile.inTransaction(sql, unlessNewer));
    } catch (SQLException | IOException e) {
      throw file.explain(e);
    }
  }

  public void change(Change change) {
    write(
        sql -> {
          change.run(sql);
          return true;
        });
  }

  private <T> T connected(Work<T> work) throws SQLException, IOException {
    Connection connection = idle.poll();
    connection = connection != null ? connection : connect();
    try {
      return work.run(new Sql(connection));
    } finally {
      idle.push(connection);
    }
  }

  private synchronized Connection connect() throws SQLException, IOException {
    Connection connection = ready ? file.connect() : file.connectFirst();
    ready = true;
    return connection;
  }

  @Override
  public void close() {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      try {
        connection.close();
      } catch (SQLException e) {
        // All that was committed is safe in the log, which the next process takes up.
      }
    }
  }
}
