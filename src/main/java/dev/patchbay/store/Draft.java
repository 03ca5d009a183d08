package dev.patchbay.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;

/** An owner-only database that takes its name only when it is whole and on the disk. */
record Draft(Path path, Path target) implements AutoCloseable {
  static Draft of(Path target) throws IOException {
    return new Draft(Files.createTempFile(target.getParent(), ".patchbay-", ".tmp"), target);
  }

  <T> T edit(Store.Work<T> work) throws SQLException {
    try (Connection connection = new SqliteFile(path).connect()) {
      return work.run(new Sql(connection, Dialect.SQLITE));
    }
  }

  /** Fails if the target exists, unless an option says otherwise. */
  void finish(CopyOption... options) throws IOException {
    try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
      file.force(true);
    }
    Files.move(path, target, options);
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
    // SQLite leaves this behind when a write fails.
    Files.deleteIfExists(Path.of(path + "-journal"));
  }
}
