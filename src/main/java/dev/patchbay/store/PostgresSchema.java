package dev.patchbay.store;

import java.sql.Connection;
import java.sql.SQLException;

/** Sets a database up, on a connection of its own that has no limit on how long that takes. */
record PostgresSchema(PostgresSettings settings, PostgresFailures failures) {
  /** Of nodes that start together, one migrates and the others wait for it. */
  void bringUpToDate() {
    connected(
        sql -> {
          if (!Migrations.isCurrent(sql, settings.url().toString())) {
            alone(sql, this::migrate);
          }
          return settings.secret().unwrap(sql);
        });
  }

  private void migrate(Sql sql) throws SQLException {
    if (Migrations.isBlank(sql)) {
      create(sql);
      settings.secret().keep(sql, SecretKey.generate());
    } else {
      // A node that cannot join must not lock out those that run.
      settings.secret().unwrap(sql);
      Migrations.apply(sql);
    }
  }

  /** Makes the tables of an empty database and fills them, in one transaction. */
  void createWith(SecretKey key, Store.Change filling) {
    connected(
        connection ->
            alone(
                connection,
                sql -> {
                  if (!sql.tables().isEmpty()) {
                    throw failures.saying(
                        "is not empty. Restore into a new database, before any node or command uses that.");
                  }
                  create(sql);
                  filling.run(sql);
                  settings.secret().keep(sql, key);
                }));
  }

  private void create(Sql sql) throws SQLException {
    String encoding = sql.first("SHOW server_encoding", row -> row.getString(1)).orElseThrow();
    if (!encoding.equals("UTF8")) {
      throw failures.saying(
          "has the encoding " + encoding + ". Make one with 'createdb -E UTF8 -T template0'.");
    }
    try {
      sql.update("CREATE EXTENSION IF NOT EXISTS vector");
    } catch (SQLException e) {
      throw failures.lacksVectors(e);
    }
    Migrations.apply(sql);
  }

  private static boolean alone(Sql connection, Store.Change change) throws SQLException {
    return connection.inTransaction(
        sql -> {
          Locks.take(sql, null);
          change.run(sql);
          return true;
        });
  }

  private void connected(Store.Work<?> work) {
    try (Connection connection = settings.url().newSource().getConnection()) {
      connection.setNetworkTimeout(Runnable::run, 0);
      work.run(new Sql(connection, Dialect.POSTGRES));
    } catch (SQLException e) {
      throw failures.explain(e);
    }
  }
}
