package dev.patchbay.store;

import dev.patchbay.io.Resources;
import dev.patchbay.protocol.Profile;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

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

  private record Step(int number, String name) {}

  private Migrations() {}

  /** Whether the database has none of Patchbay's tables. */
  static boolean isBlank(Sql sql) throws SQLException {
    return lastApplied(sql).number == 0;
  }

  /** Refuses a database that a newer Patchbay has migrated. */
  static boolean isCurrent(Sql sql, Path file) throws SQLException {
    Step last = lastApplied(sql);
    if (last.number > STEPS.size()) {
      throw new StoreException(
          "The store "
              + file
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
    return last.number == STEPS.size();
  }

  /**
   * Gives the format that the database now has. Each statement of a script ends with a semicolon
   * and a line break.
   */
  static int apply(Sql sql) throws SQLException {
    for (int number = lastApplied(sql).number + 1; number <= STEPS.size(); number++) {
      String name = STEPS.get(number - 1);
      for (String statement :
          Resources.text(Migrations.class, "migrations/" + name + ".sql").split(";\\R", -1)) {
        if (!statement.isBlank()) {
          sql.update(statement);
        }
      }
      sql.update("INSERT INTO migrations (number, name) VALUES (?, ?)", number, name);
    }
    return STEPS.size();
  }

  private static Step lastApplied(Sql sql) throws SQLException {
    Step none = new Step(0, "");
    return SqliteFile.hasTable(sql, "migrations")
        ? sql.first(
                "SELECT number, name FROM migrations ORDER BY number DESC LIMIT 1",
                row -> new Step(row.getInt(1), row.getString(2)))
            .orElse(none)
        : none;
  }
}
