package dev.patchbay.bench;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** What no command does to a home's passages. It runs in a process that has Patchbay's jars. */
final class Backstage {
  private static final int ONE_IN = 8;

  private Backstage() {}

  /** Gives the figure that the job prints. */
  static String run(String job, Path home) throws IOException {

    String classes = System.getProperty("java.class.path") + ":" + Patchbay.jar();
    String output =
        Child.output(
            Child.jdkTool("java"), "-cp", classes, Backstage.class.getName(), job, home.toString());
    return output.substring(output.lastIndexOf('\n') + 1);
  }

  public static void main(String[] args) throws SQLException, ReflectiveOperationException {
    try (Connection store = DriverManager.getConnection("jdbc:sqlite:" + args[1] + "/patchbay.db");
        Statement sql = store.createStatement()) {
      System.out.println(args[0].equals("seed") ? "" + seed(sql) : "" + bareSeconds(sql));
    }
  }

  /** Gives each passage a random vector, which takes as long to compare as a real one. */
  private static long seed(Statement sql) throws SQLException {
    sql.executeUpdate(
        "INSERT OR IGNORE INTO passage_vectors SELECT id, 'all-minilm-l6-v2-q', randomblob(384) FROM passages");
    try (ResultSet count = sql.executeQuery("SELECT COUNT(*) FROM passages")) {
      return count.getLong(1);
    }
  }

  /** The loaded model's time for all passages on all cores, judged by an even sample of them. */
  private static double bareSeconds(Statement sql)
      throws SQLException, ReflectiveOperationException {
    List<String> sample = new ArrayList<>();
    try (ResultSet rows =
        sql.executeQuery(
            "SELECT s.title || ' ' || COALESCE(p.heading, '') || ' ' || p.body FROM passages p"
                + " JOIN search_sources s ON s.id = p.source WHERE p.id % "
                + ONE_IN
                + " = 0")) {
      while (rows.next()) {
        sample.add(rows.getString(1));
      }
    }
    Class<?> type = Class.forName("dev.patchbay.search.LocalEmbedder");
    Constructor<?> constructor = type.getDeclaredConstructor();
    Method embed = type.getMethod("embed", List.class);
    constructor.setAccessible(true);
    embed.setAccessible(true);
    Object model = constructor.newInstance();
    embed.invoke(model, sample.subList(0, 10));
    long start = System.nanoTime();
    sample.parallelStream()
        .forEach(
            text -> {
              try {
                embed.invoke(model, List.of(text));
              } catch (ReflectiveOperationException e) {
                throw new Failure("the model failed", e);
              }
            });
    return ONE_IN * (System.nanoTime() - start) / 1e9;
  }
}
