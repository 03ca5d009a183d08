package dev.patchbay.activity;

import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes one process's batches, each exactly once. A batch whose commit was never confirmed is
 * tried again, so it leaves a receipt by which it is known.
 */
final class Recorder {
  /** A UUID would start the secure generator, which costs a start some milliseconds. */
  private final long id = new SplittableRandom().nextLong();

  private final Store store;
  private final Ledger ledger;
  private long written;

  Recorder(Store store, Vault vault) {
    this.store = store;
    this.ledger = new Ledger(vault);
  }

  /** After a failure, the same batch must come next. */
  void write(List<Pack> batch) {
    store.change(
        "activity of " + id,
        sql -> {
          if (leaveReceipt(sql)) {
            ledger.write(sql, batch);
          }
        });
    written++;
  }

  /** False if it is there already. */
  private boolean leaveReceipt(Sql sql) throws SQLException {
    return sql.update(
            """
            INSERT INTO activity_receipts AS r (writer, batch, written_at) VALUES (?, ?, ?)
            ON CONFLICT (writer) DO UPDATE SET batch = excluded.batch, written_at = excluded.written_at
            WHERE r.batch < excluded.batch
            """,
            id,
            written,
            System.currentTimeMillis())
        > 0;
  }
}
