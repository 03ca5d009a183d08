package dev.patchbay.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** A PostgreSQL database that any number of nodes share, through a pool of connections. */
final class PostgresDatabase implements Database {
  static final int LOCK_SECONDS = 10;

  private static final int CONNECTIONS = 8;
  private static final int CONNECTION_WAIT_MILLIS = 10_000;
  private static final int CHECK_MILLIS = 500;
  private static final int IDLE_MILLIS = 60_000;

  /** After this, a node gives up on the server, and the server on a node that is in a write. */
  private static final int SILENCE_SECONDS = 30;

  /** Work that uses the store again must not wait for a second connection while it holds one. */
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Sql> inUse = new ThreadLocal<>();

  private final PostgresSettings settings;
  private final PostgresFailures failures;
  private volatile @Nullable HikariDataSource pool;
  private volatile @Nullable StoreException outage;
  private boolean upToDate;

  PostgresDatabase(PostgresSettings settings) {
    this.settings = settings;
    this.failures = new PostgresFailures(settings.url());
  }

  @Override
  public Dialect dialect() {
    return Dialect.POSTGRES;
  }

  @Override
  public String name() {
    return settings.url().toString();
  }

  @Override
  public boolean exists() {
    return true;
  }

  PostgresSchema schema() {
    return new PostgresSchema(settings, failures);
  }

  @Override
  public <T> T read(T ifEmpty, Store.Work<T> work) {
    try {
      return connected(work);
    } catch (SQLException e) {
      throw failures.explain(e);
    }
  }

  @Override
  public <T> T write(@Nullable String subject, Store.Work<T> work) {
    AtomicBoolean committing = new AtomicBoolean();
    Store.Work<T> inTurn =
        sql -> {
          Locks.take(sql, subject);
          T result = work.run(sql);
          committing.set(true);
          return result;
        };
    try {
      return connected(sql -> sql.inTransaction(inTurn));
    } catch (SQLException e) {
      throw committing.get() ? failures.explainCommit(e) : failures.explain(e);
    }
  }

  private <T> T connected(Store.Work<T> work) throws SQLException {
    Sql held = inUse.get();
    if (held != null) {
      return work.run(held);
    }
    try (Connection connection = pool().getConnection()) {
      inUse.set(new Sql(connection, Dialect.POSTGRES));
      return work.run(inUse.get());
    } finally {
      inUse.remove();
    }
  }

  private synchronized HikariDataSource pool() {
    StoreException known = outage;
    if (known != null) {
      throw new StoreException(String.valueOf(known.getMessage()));
    }
    if (!upToDate) {
      schema().bringUpToDate();
      upToDate = true;
    }
    HikariDataSource open = pool;
    open = open != null ? open : newPool();
    pool = open;
    return open;
  }

  private HikariDataSource newPool() {
    PGSimpleDataSource source = settings.url().newSource();
    source.setSocketTimeout(SILENCE_SECONDS);
    HikariConfig config = new HikariConfig();
    config.setDataSource(source);
    config.setPoolName("store");
    config.setMaximumPoolSize(CONNECTIONS);
    config.setMinimumIdle(1);
    config.setIdleTimeout(IDLE_MILLIS);
    config.setConnectionTimeout(CONNECTION_WAIT_MILLIS);
    config.setValidationTimeout(CHECK_MILLIS);
    config.setInitializationFailTimeout(-1);
    config.setConnectionInitSql(
        "SET lock_timeout = '%ds'; SET idle_in_transaction_session_timeout = '%ds'; SET jit = off"
            .formatted(LOCK_SECONDS, SILENCE_SECONDS));
    return new HikariDataSource(config);
  }

  @Override
  public Feed newFeed() {
    return new PostgresFeed(settings, this);
  }

  /** What cut one connection has probably cut the others, and finding out takes time for each. */
  void distrustConnections() {
    HikariDataSource open = pool;
    if (open != null) {
      open.getHikariPoolMXBean().softEvictConnections();
    }
  }

  /** Ends the work under way, and has all new work fail at once until {@link #cameBack}. */
  StoreException wentAway(SQLException cause) {
    StoreException explained = failures.explain(cause);
    outage = explained;
    close();
    return explained;
  }

  void cameBack() {
    outage = null;
  }

  @Override
  public void close() {
    HikariDataSource open = pool;
    pool = null;
    if (open != null) {
      open.close();
    }
  }

  InetSocketAddress serverAddress() {
    return settings.url().firstAddress();
  }
}
