package dev.patchbay.store;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The advisory locks by which writers on PostgreSQL take turns. Each lasts to the end of its
 * transaction. A write on a subject shares the lock on the whole store, which any other has alone.
 */
final class Locks {
  /** The first half of each key, which tells these from other programs' locks. */
  private static final int STORE = 0x70620000;

  private static final int SUBJECT = STORE + 1;

  private Locks() {}

  static void take(Sql sql, @Nullable String subject) throws SQLException {
    if (subject == null) {
      sql.query("SELECT pg_advisory_xact_lock(?, 0)", row -> true, STORE);
    } else {
      sql.query(
          "SELECT pg_advisory_xact_lock_shared(?, 0), pg_advisory_xact_lock(?, ?)",
          row -> true,
          STORE,
          SUBJECT,
          subject.hashCode());
    }
  }

  static boolean takeIfFree(Sql sql, String subject) throws SQLException {
    return sql.first(
            "SELECT pg_try_advisory_xact_lock(?, ?)",
            row -> row.getBoolean(1),
            SUBJECT,
            subject.hashCode())
        .orElseThrow();
  }
}
