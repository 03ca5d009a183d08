package dev.patchbay.e2e.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A store, opened as another program would: to age its rows, hold its lock, or look inside. */
public record Database(Path file) {
  public static Database in(Path home) {
    return new Database(home.resolve("patchbay.db"));
  }

  Connection open() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri() + "?busy_timeout=30000");
  }

  public void run(String script) throws SQLException {
    try (Connection connection = open();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  public String value(String query) throws SQLException {
    try (Connection connection = open();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      return rows.next() ? rows.getString(1) : null;
    }
  }
}
