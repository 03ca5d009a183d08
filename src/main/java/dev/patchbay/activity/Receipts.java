package dev.patchbay.activity;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.SplittableRandom;

/**
 * Notes this process's batches as they are written. One whose commit was never confirmed is tried
 * again, and must not count twice.
 */
final class Receipts {
  /** A UUID would start the secure generator, which costs a start some milliseconds. */
  private final long writer = new SplittableRandom().nextLong();

  String subject() {
    return "activity of " + writer;
  }

  /** False if the batch is in the store already. Numbers rise. */
  boolean issue(Sql sql, long batch) throws SQLException {
    return sql.update(
            """
            INSERT INTO activity_receipts AS r (writer, batch, written_at) VALUES (?, ?, ?)
            ON CONFLICT (writer) DO UPDATE SET batch = excluded.batch, written_at = excluded.written_at
            WHERE r.batch < excluded.batch
            """,
            writer,
            batch,
            System.currentTimeMillis())
        > 0;
  }
}
