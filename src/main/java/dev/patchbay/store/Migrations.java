package dev.patchbay.store;

import dev.patchbay.io.Resources;
import dev.patchbay.protocol.Profile;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The numbered steps that make the schema. One that has been released is never edited. */
final class Migrations {
  private static final List<String> STEPS =
      List.of(
          "1-store",
          "2-servers",
          "3-keys",
          "4-activity",
          "5-notifications",
          "6-grants",
          "7-library",
          "8-search",
          "9-console",
          "10-playground",
          "11-cluster");

  private static final Map<Dialect, String> MARKS =
      Map.of(Dialect.SQLITE, "-- SQLite only", Dialect.POSTGRES, "-- PostgreSQL only");

  private record Step(int number, String name) {
    static final Step NONE = new Step(0, "");
  }

  private Migrations() {}

  /** Whether the database has none of Patchbay's tables. */
  static boolean isBlank(Sql sql) throws SQLException {
    return lastApplied(sql).number == 0;
  }

  /** Refuses a database that a newer Patchbay has migrated. */
  static boolean isCurrent(Sql sql, String store) throws SQLException {
    return unlessNewer(lastApplied(sql), store).number == STEPS.size();
  }

  /** For a database that is known not to be blank. */
  static void refuseNewer(Sql sql, String store) throws SQLException {
    unlessNewer(lastListed(sql), store);
  }

  private static Step unlessNewer(Step last, String store) {
    if (last.number > STEPS.size()) {
      throw new StoreException(
          "The store "
              + store
              + " has format "
              + last.number
              + " ('"
              + last.name
              + "'), from a newer Patchbay. This one, "
              + Profile.PATCHBAY_VERSION
              + ", reads up to format "
              + STEPS.size()
              + ". Upgrade Patchbay.");
    }
    return last;
  }

  /**
   * Gives the format that the database now has. Each statement of a script ends with a semicolon
   * and a line break.
   */
  static int apply(Sql sql) throws SQLException {
    for (int number = lastApplied(sql).number + 1; number <= STEPS.size(); number++) {
      String name = STEPS.get(number - 1);
      for (String written :
          Resources.text(Migrations.class, "migrations/" + name + ".sql").split(";\\R", -1)) {
        String statement = inDialect(sql.dialect(), written);
        if (!statement.isBlank()) {
          sql.update(statement);
        }
      }
      sql.update("INSERT INTO migrations (number, name) VALUES (?, ?)", number, name);
    }
    return STEPS.size();
  }

  /** Empty if it is marked for the other dialect. Text sorts by its bytes on both. */
  private static String inDialect(Dialect dialect, String statement) {
    if (MARKS.values().stream().anyMatch(statement::contains)) {
      return statement.contains(MARKS.get(dialect)) ? statement : "";
    }
    return dialect == Dialect.POSTGRES
        ? statement.replaceAll("\\bTEXT\\b", "TEXT COLLATE \"C\"")
        : statement;
  }

  private static Step lastApplied(Sql sql) throws SQLException {
    return sql.tables().contains("migrations") ? lastListed(sql) : Step.NONE;
  }

  private static Step lastListed(Sql sql) throws SQLException {
    return sql.first(
            "SELECT number, name FROM migrations ORDER BY number DESC LIMIT 1",
            row -> new Step(row.getInt(1), row.getString(2)))
        .orElse(Step.NONE);
  }
}
