package dev.patchbay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.patchbay.store.Store;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A store, opened as another program would: to age its rows, hold its lock, or look inside.
 *
 * @param environment what makes Patchbay use it
 */
public record Database(String jdbcUrl, Map<String, String> environment) {
  public static final String URL = "PATCHBAY_DATABASE_URL";
  public static final String SECRET = "CANARY-shared-0123456789abcdefghij";

  private static final Map<Path, Database> OF_HOMES = new ConcurrentHashMap<>();

  /** Owns the homes' databases while they are on PostgreSQL, and is otherwise null. */
  private static volatile Sandbox homesOwner;

  /** Gives each home a database on PostgreSQL, until the result is closed. */
  public static AutoCloseable moveHomesToPostgres() {
    Sandbox owner = new Sandbox();
    homesOwner = owner;
    return () -> {
      homesOwner = null;
      owner.afterAll(null);
    };
  }

  public static Database in(Path home) {
    return homesOwner == null
        ? inFile(home.resolve("patchbay.db"))
        : OF_HOMES.computeIfAbsent(home, first -> Postgres.shared().newDatabase(homesOwner));
  }

  /** A home's store, for a test to use as Patchbay does. */
  public static Store storeOf(Path home) {
    return Store.of(home, in(home).environment());
  }

  public static Database inFile(Path file) {
    return new Database("jdbc:sqlite:" + file.toUri() + "?busy_timeout=30000", Map.of());
  }

  static Database onPostgres(int port, String name) {
    String place = "127.0.0.1:" + port + "/" + name;
    String password = URLEncoder.encode(Postgres.PASSWORD, UTF_8);
    return new Database(
        "jdbc:postgresql://" + place + "?user=" + Postgres.USER + "&password=" + password,
        Map.of(
            URL,
            "postgresql://" + Postgres.USER + ":" + password + "@" + place,
            "PATCHBAY_SECRET",
            SECRET));
  }

  /** The URL that Patchbay is given. */
  public String url() {
    return environment.get(URL);
  }

  public Launch usedBy(Launch launch) {
    environment.forEach(launch::env);
    return launch;
  }

  public Connection open() throws SQLException {
    return DriverManager.getConnection(jdbcUrl);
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
