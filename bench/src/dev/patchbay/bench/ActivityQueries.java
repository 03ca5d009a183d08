package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times the activity commands on stores that {@code Seeder} has filled. */
record ActivityQueries(int calls, int runs) {
  private static final double TARGET_MILLIS = 200;
  private static final Pattern OWN_TIME = Pattern.compile("The query took (\\d+) microseconds");

  private enum Shape {
    /** A busy gateway, whose batches hold many calls of each series. */
    USUAL(250),
    /** Every call came alone, and has a row of its own. */
    WORST(1);

    final int callsPerRow;

    Shape(int callsPerRow) {
      this.callsPerRow = callsPerRow;
    }
  }

  private record Query(String words, boolean findsRows) {}

  /** Two filters that each match much, but nothing together, are the hardest for an index. */
  private static final List<Query> QUERIES =
      List.of(
          new Query("activity", true),
          new Query("activity --limit 1000", true),
          new Query("activity --server server7", true),
          new Query("activity --item tool7", true),
          new Query("activity --item file:///docs/0", true),
          new Query("activity --user user7 --since 7d", true),
          new Query("activity --outcome tool_error", true),
          new Query("activity --user user0 --server server0", false),
          new Query("activity stats --period 24h", true),
          new Query("activity stats --period 7d", true),
          new Query("activity stats --period 30d", true),
          new Query("activity stats --period 30d --by tool", true),
          new Query("activity trending --period 24h", true),
          new Query("activity trending --period 7d", true),
          new Query("activity trending --period 30d", true),
          new Query("activity trending --period 30d --by tool", true));

  String measure() throws IOException {
    StringBuilder tables = new StringBuilder();
    for (Shape shape : Shape.values()) {
      Path home = seeded(shape);
      Table table =
          new Table(
              String.format(
                  Locale.ROOT,
                  "Activity queries, %s shape: %,d calls, %d a row, %,d MB",
                  Options.spelling(shape),
                  calls,
                  shape.callsPerRow,
                  Files.size(home.resolve("patchbay.db")) >> 20),
              List.of("command", "query", "whole command", "target", "verdict"));
      for (Query query : QUERIES) {
        table.row(time(home, query));
      }
      tables.append(table);
    }
    return tables.toString();
  }

  private Path seeded(Shape shape) throws IOException {
    System.err.println(
        "recording " + calls + " calls in the " + Options.spelling(shape) + " shape");
    return seeded(calls, shape.callsPerRow, 20, 50);
  }

  /** The seeder writes through Patchbay's own classes, so it is compiled against them. */
  static Path seeded(int calls, int callsPerRow, int servers, int toolsEach) throws IOException {
    Path home = Scratch.folder();
    Path classes = Patchbay.compileAgainst("bench/src/dev/patchbay/activity/Seeder.java");
    Child.output(
        Child.jdkTool("java"),
        "-XX:+UseSerialGC",
        "-cp",
        Patchbay.jar() + ":" + classes,
        "dev.patchbay.activity.Seeder",
        home.toString(),
        Integer.toString(calls),
        Integer.toString(callsPerRow),
        Integer.toString(servers),
        Integer.toString(toolsEach));
    Patchbay.requireRecorded(home, calls);
    return home;
  }

  /** Every run is a new process, so the query's own time is that of a cold JVM. */
  private List<String> time(Path home, Query query) throws IOException {
    List<Double> own = new ArrayList<>();
    List<Double> whole = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      String output = Patchbay.run(home, "debug", List.of((query.words + " --json").split(" ")));
      whole.add((System.nanoTime() - start) / 1e6);
      Matcher logged = OWN_TIME.matcher(output);
      if (!logged.find() || output.contains("{\"") != query.findsRows) {
        throw new Failure("a wrong answer to '" + query.words + "': " + output);
      }
      own.add(Long.parseLong(logged.group(1)) / 1e3);
    }
    List<String> row =
        List.of(
            "`" + query.words + "`",
            Metric.LAUNCH.format(Result.median(own)),
            Metric.LAUNCH.format(Result.median(whole)),
            "query within " + Metric.LAUNCH.format(TARGET_MILLIS),
            Report.verdict(Result.median(own) <= TARGET_MILLIS));
    System.err.println("  " + String.join(", ", row));
    return row;
  }
}
