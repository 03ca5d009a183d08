package dev.patchbay.store;

import dev.patchbay.io.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** All that is particular to SQLite. */
record SqliteFile(Path home) {
  private static final int BUSY_MILLIS = 10_000;

  Path path() {
    return home.resolve("patchbay.db");
  }

  Connection connect() throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enforceForeignKeys(true);
    config.setGetGeneratedKeys(false);
    return config.createConnection("jdbc:sqlite:" + path().toUri());
  }

  /** Makes the database, or brings it up to date. */
  Connection connectFirst() throws SQLException, IOException {
    PrivateFiles.createFolders(home);
    try {
      PrivateFiles.create(path());
    } catch (FileAlreadyExistsException e) {
      // It was made earlier, or by another process just now.
    }
    Connection connection = connect();
    try {
      Sql sql = new Sql(connection);
      if (!Migrations.isCurrent(sql, path())) {
        migrate(sql);
      }
      return connection;
    } catch (SQLException | IOException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /**
   * SQLite does not wait for another process that is switching to the log too, so a lock file does.
   */
  private void migrate(Sql sql) throws SQLException, IOException {
    try (FileChannel lock =
        FileChannel.open(
            home.resolve("patchbay.db-lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      sql.query("PRAGMA journal_mode = WAL", row -> true);
      inTransaction(sql, Migrations::apply);
    }
  }

  static boolean hasTable(Sql sql, String name) throws SQLException {
    return sql.first("SELECT 1 FROM sqlite_master WHERE name = ?", row -> true, name).isPresent();
  }

  /** Takes the write lock first, as a reader that asks for it later is refused without a wait. */
  static <T> T inTransaction(Sql sql, Store.Work<T> work) throws SQLException {
    sql.update("BEGIN IMMEDIATE");
    try {
      T result = work.run(sql);
      sql.update("COMMIT");
      return result;
    } catch (SQLException | RuntimeException e) {
      try {
        sql.update("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  StoreException explain(Exception failure) {
    SQLiteErrorCode code =
        failure instanceof SQLException known
            ? SQLiteErrorCode.getErrorCode(known.getErrorCode() & 0xff)
            : SQLiteErrorCode.SQLITE_CANTOPEN;
    String problem =
        switch (code) {
          case SQLITE_FULL ->
              "cannot be written, as the disk is full. Nothing was changed. Free some space, and try again.";
          case SQLITE_IOERR ->
              "cannot be read or written. Check that the disk is not full, and try again.";
          case SQLITE_BUSY ->
              "is held by another process, for over " + BUSY_MILLIS / 1000 + " s now. Try again.";
          case SQLITE_CORRUPT, SQLITE_NOTADB -> "is damaged. Move it away, and restore a backup.";
          case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM ->
              "cannot be opened for writing ("
                  + failure
                  + "). Check its folder, or set PATCHBAY_HOME.";
          default -> "failed: " + failure.getMessage();
        };
    return new StoreException("The store " + path() + " " + problem);
  }
}
