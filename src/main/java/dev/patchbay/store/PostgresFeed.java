package dev.patchbay.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Listens on a connection of its own. A notification only ends the wait, and the versions tell what
 * changed, so none can be missed. Reading them also shows whether the connection still lives.
 */
final class PostgresFeed implements Feed {
  static final String CHANNEL = "patchbay";

  private static final int QUIET_MILLIS = 400;
  private static final int ANSWER_MILLIS = 1000;

  private final PostgresSettings settings;
  private final PostgresDatabase database;
  private volatile @Nullable Connection listening;
  private volatile boolean closed;
  private Map<String, Long> latest = Map.of();

  PostgresFeed(PostgresSettings settings, PostgresDatabase database) {
    this.settings = settings;
    this.database = database;
  }

  /** Just enough to take a burst of changes as one. */
  @Override
  public long pauseMillis() {
    return 10;
  }

  @Override
  public long graceMillis() {
    return settings.grace().toMillis();
  }

  @Override
  public void awaitNews() {
    Connection connection = listening;
    if (connection == null) {
      return;
    }
    try {
      connection.unwrap(PGConnection.class).getNotifications(QUIET_MILLIS);
    } catch (SQLException e) {
      // The look that follows fails too, and connects anew.
    }
  }

  @Override
  public Map<String, Long> versions() {
    Connection connection = listening;
    if (connection != null) {
      try {
        latest = Feed.read(new Sql(connection, Dialect.POSTGRES));
        return latest;
      } catch (SQLException lost) {
        hangUp();
        database.distrustConnections();
      }
    }
    return closed ? latest : connect();
  }

  private Map<String, Long> connect() {
    try {
      Connection connection = settings.url().newSource().getConnection();
      listening = connection;
      Sql sql = new Sql(connection, Dialect.POSTGRES);
      sql.update("LISTEN " + CHANNEL);
      latest = Feed.read(sql);
      // Only now, as a server that is merely slow must not count as away.
      connection.setNetworkTimeout(Runnable::run, ANSWER_MILLIS);
      database.cameBack();
      return latest;
    } catch (SQLException e) {
      hangUp();
      if (closed) {
        return latest;
      }
      StoreException outage = database.wentAway(e);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(QUIET_MILLIS));
      throw outage;
    }
  }

  private void hangUp() {
    Connection connection = listening;
    listening = null;
    try {
      if (connection != null) {
        connection.abort(Runnable::run);
      }
    } catch (SQLException e) {
      // It is of no more use either way.
    }
  }

  @Override
  public void close() {
    closed = true;
    hangUp();
  }
}
