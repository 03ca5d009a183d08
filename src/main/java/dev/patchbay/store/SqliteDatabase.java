package dev.patchbay.store;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The file of one home. The first write makes it, so a Patchbay that stores nothing loads none. */
final class SqliteDatabase implements Database {
  private final SqliteFile file;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean ready;

  SqliteDatabase(SqliteFile file) {
    this.file = file;
  }

  @Override
  public Dialect dialect() {
    return Dialect.SQLITE;
  }

  @Override
  public String name() {
    return file.path().toString();
  }

  @Override
  public boolean exists() {
    return ready || Files.exists(file.path());
  }

  @Override
  public <T> T read(T ifEmpty, Store.Work<T> work) {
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

  private <T> T readAtRest(T ifEmpty, Store.Work<T> work, StoreException whyNotOpen) {
    try (Connection connection = file.connectAtRest()) {
      Sql sql = new Sql(connection, Dialect.SQLITE);
      if (Migrations.isCurrent(sql, name())) {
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

  /** SQLite has one writer at a time, whatever the subject. */
  @Override
  public <T> T write(@Nullable String subject, Store.Work<T> work) {
    try {
      return connected(sql -> sql.inTransaction(work));
    } catch (SQLException | IOException e) {
      throw file.explain(e);
    }
  }

  @Override
  public Feed newFeed() {
    return () -> read(Map.of(), Feed::read);
  }

  private <T> T connected(Store.Work<T> work) throws SQLException, IOException {
    Connection connection = idle.poll();
    connection = connection != null ? connection : connect();
    try {
      return work.run(new Sql(connection, Dialect.SQLITE));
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
