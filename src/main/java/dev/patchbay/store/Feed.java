package dev.patchbay.store;

import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;

/** How one thread learns the versions of the topics. By default it asks five times a second. */
interface Feed extends AutoCloseable {
  Map<String, Long> versions();

  /** The pause after each look. */
  default long pauseMillis() {
    return 200;
  }

  /** Returns when there is news, or it is time to look anyway. */
  default void awaitNews() {}

  /** For how long what was read may be relied on, while it cannot be confirmed. */
  default long graceMillis() {
    return Long.MAX_VALUE;
  }

  /** May be called from any thread. */
  @Override
  default void close() {}

  static Map<String, Long> read(Sql sql) throws SQLException {
    return sql
        .query(
            "SELECT topic, version FROM changes",
            row -> Map.entry(row.getString(1), row.getLong(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
