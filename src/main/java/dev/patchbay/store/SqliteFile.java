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

/** A database file, and all that is particular to SQLite. */
record SqliteFile(Path path) {
  private static final int BUSY_MILLIS = 10_000;

  static SqliteFile in(Path home) {
    return new SqliteFile(home.resolve("patchbay.db"));
  }

  Path folder() {
    return path.resolveSibling("");
  }

  /** Holds the latest changes while the database is open, and after a crash. */
  Path log() {
    return Path.of(path + "-wal");
  }

  boolean hasLog() {
    return log().toFile().length() > 0;
  }

  Connection connect() throws SQLException {
    return open("");
  }

  /** Reads the file alone, without its log. Takes no lock, and writes nothing anywhere. */
  Connection connectAtRest() throws SQLException {
    return open("?mode=ro&immutable=1");
  }

  private Connection open(String parameters) throws SQLException {
    NativeLibrary.useUnpacked();
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enforceForeignKeys(true);
    config.setGetGeneratedKeys(false);
    return config.createConnection("jdbc:sqlite:" + path.toUri() + parameters);
  }

  /** Makes the database, or brings it up to date. */
  Connection connectFirst() throws SQLException, IOException {
    PrivateFiles.createFolders(folder());
    createIfAbsent(path);
    Connection connection = connect();
    try {
      Sql sql = new Sql(connection, Dialect.SQLITE);
      if (!Migrations.isCurrent(sql, path.toString())
          || !sql.query("PRAGMA journal_mode", row -> row.getString(1)).contains("wal")) {
        prepare(sql);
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
  private void prepare(Sql sql) throws SQLException, IOException {
    Path lockFile = createIfAbsent(Path.of(path + "-lock"));
    try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.WRITE)) {
      lock.lock();
      sql.query("PRAGMA journal_mode = WAL", row -> true);
      sql.inTransaction(Migrations::apply);
    }
  }

  private static Path createIfAbsent(Path file) throws IOException {
    try {
      return PrivateFiles.create(file);
    } catch (FileAlreadyExistsException e) {
      return file;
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
          case SQLITE_CORRUPT, SQLITE_NOTADB ->
              "is damaged. Move it away, with its -wal file if there is one, and restore a backup.";
          case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM ->
              "cannot be opened for writing ("
                  + (failure instanceof SQLException ? code.message : failure)
                  + "). Check its folder, or set PATCHBAY_HOME.";
          default -> "failed: " + failure.getMessage();
        };
    return new StoreException("The store " + path + " " + problem);
  }
}
