package dev.patchbay.empty;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import org.sqlite.SQLiteConfig;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The least that a program can do with Patchbay's libraries: print its help, or ask SQLite once.
 */
@Command(name = "empty")
final class Empty implements Callable<Integer> {
  @Option(names = "--help", usageHelp = true)
  boolean help;

  @Parameters String database;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Empty()).execute(args));
  }

  @Override
  public Integer call() throws SQLException {
    try (Connection store = new SQLiteConfig().createConnection("jdbc:sqlite:" + database);
        Statement sql = store.createStatement()) {
      System.out.println(sql.executeQuery("SELECT COUNT(*) FROM sqlite_master").getInt(1));
    }
    return 0;
  }
}
