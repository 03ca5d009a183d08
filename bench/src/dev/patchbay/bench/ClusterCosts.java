package dev.patchbay.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a call, a forwarded call and a session cost two nodes and their PostgreSQL. */
final class ClusterCosts implements Mode {
  private static final int IN_FLIGHT = 32;
  private static final int SESSION_CLIENTS = 16;

  /** Keeps at it for so long, and gives how many times it was done. */
  private interface Load {
    double run(Duration length) throws IOException;
  }

  /** Processor times are in microseconds. All but the rate are for doing it once. */
  private record Cost(double perSecond, double nodes, double database, double logBytes) {}

  private final Duration warmUp;
  private final Duration round;
  private long calls;

  ClusterCosts(Options options) {
    warmUp = options.seconds("--warmup", 8);
    round = options.seconds("--seconds", 6);
  }

  @Override
  public void run() throws IOException {
    try (Postgres database = Postgres.start();
        Mock server = Mock.open("mock", Side.HTTP_MODERN, 2)) {
      Table table =
          new Table(
              "Costs in a cluster of two",
              List.of("one", "a second", "nodes' CPU", "database's CPU", "database's log"));
      try (NodePair nodes = NodePair.start(database, server)) {
        nodes.first().explainingFailure(() -> measureAll(database, nodes, table));
      }
      long recorded = Long.parseLong(database.value("SELECT SUM(calls) FROM activity_packs"));
      if (recorded != calls) {
        throw new Failure(
            "the nodes answered " + calls + " calls, and the database counts " + recorded);
      }
      System.out.println("" + table + batches() + Machine.describe(EnumSet.of(Contender.PATCHBAY)));
      System.out.println("| PostgreSQL | " + database.value("SHOW server_version") + " |");
    }
  }

  /** A batch costs by its series, of which the calls above have just one. */
  private static Table batches() throws IOException {
    Path classes = Patchbay.compileAgainst("bench/src/dev/patchbay/activity/BatchCost.java");
    Table table =
        new Table(
            "Batches of 12,500 calls, from 8 writers that never pause",
            List.of(
                "series in one",
                "a second",
                "database's CPU",
                "database's log",
                "stored for a call"));
    for (int series : List.of(20, 200, 2000)) {
      try (Postgres database = Postgres.start()) {
        ProcessBuilder writers =
            new ProcessBuilder(
                Child.jdkTool("java"),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                Patchbay.jar() + ":" + classes,
                "dev.patchbay.activity.BatchCost");
        writers.command().addAll(List.of("8", "15", "" + series, "12500"));
        table.row(List.of(series, Child.output(database.usedBy(writers))));
      }
    }
    return table;
  }

  private Table measureAll(Postgres database, NodePair nodes, Table table) throws IOException {
    for (Era era : List.of(Era.MODERN, Era.LEGACY)) {
      note(
          table,
          Options.spelling(era) + " call",
          measure(database, nodes, calling(nodes, nodes.first(), era, "shared__")));
    }
    // The user's isolated connection is on one of the two, and the other has to forward.
    Cost atFirst = measure(database, nodes, calling(nodes, nodes.first(), Era.MODERN, "own__"));
    Cost atSecond = measure(database, nodes, calling(nodes, nodes.second(), Era.MODERN, "own__"));
    note(table, "forwarded call", atFirst.nodes > atSecond.nodes ? atFirst : atSecond);
    note(
        table,
        "session: handshake, a call on each node, DELETE",
        measure(database, nodes, length -> sessions(nodes, length)));
    note(table, "idle node, for a second", measure(database, nodes, ClusterCosts::idle));
    return table;
  }

  private Load calling(NodePair nodes, Gateway node, Era era, String prefix) {
    return length -> {
      try (HttpClient client = new HttpClient(node.port(), List.of(era), false, nodes.key())) {
        Round load = Round.of(length, Call.Kind.ECHO, prefix);
        client.run(load, IN_FLIGHT);
        calls += load.answers();
        return load.answers();
      }
    };
  }

  private int sessions(NodePair nodes, Duration length) {
    Round load = Round.of(length, Call.Kind.ECHO, "shared__");
    Executor ownThread = task -> new Thread(task).start();
    List<CompletableFuture<Integer>> clients =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> sessionsOfOneClient(nodes, load), ownThread))
            .limit(SESSION_CLIENTS)
            .toList();
    int count = clients.stream().mapToInt(CompletableFuture::join).sum();
    calls += 2L * count;
    return count;
  }

  private static int sessionsOfOneClient(NodePair nodes, Round load) {
    int count = 0;
    try (HttpConnection first = new HttpConnection(nodes.first().port(), Era.LEGACY, nodes.key());
        HttpConnection second =
            new HttpConnection(nodes.second().port(), Era.LEGACY, nodes.key())) {
      for (; load.wantsMore(); count++) {
        first.openSession();
        second.joinSessionOf(first);
        callOnce(first, 2);
        callOnce(second, 3);
        second.endSession();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return count;
  }

  private static void callOnce(HttpConnection connection, long id) throws IOException {
    Call call = new Call(id, Call.Kind.ECHO, "shared__");
    connection.send(call);
    Json answer = connection.awaitAnswer();
    if (!call.isAnsweredBy(answer.get("result").get("content"))) {
      throw new Failure("a wrong answer to " + call + ": " + answer.excerpt());
    }
  }

  private static double idle(Duration length) throws IOException {
    Wait.until(length, length, () -> false);
    return 2 * length.toMillis() / 1e3;
  }

  private Cost measure(Postgres database, NodePair nodes, Load load) throws IOException {
    load.run(warmUp);
    long logBefore = logPosition(database);
    List<Meter> meters =
        Stream.of(nodes.first().child(), nodes.second().child(), database.server())
            .map(child -> new Meter(child.process().toHandle()))
            .toList();
    List<Duration> before = meters.stream().map(Meter::cpu).toList();
    long startedAt = System.nanoTime();
    double count = load.run(round);
    double seconds = (System.nanoTime() - startedAt) / 1e9;
    double[] micros =
        IntStream.range(0, meters.size())
            .mapToDouble(i -> meters.get(i).cpu().minus(before.get(i)).toNanos() / 1e3 / count)
            .toArray();
    return new Cost(
        count / seconds,
        micros[0] + micros[1],
        micros[2],
        (logPosition(database) - logBefore) / count);
  }

  private static long logPosition(Postgres database) throws IOException {
    return Long.parseLong(database.value("SELECT pg_current_wal_insert_lsn() - '0/0'"));
  }

  private static void note(Table table, String what, Cost cost) {
    List<String> row =
        List.of(
            what,
            Metric.CALLS.format(cost.perSecond),
            Metric.CPU.format(cost.nodes),
            cost.database < 10
                ? String.format(Locale.ROOT, "%.2f µs", cost.database)
                : Metric.CPU.format(cost.database),
            Metric.CALLS.format(cost.logBytes) + " bytes");
    System.err.println(String.join(", ", row));
    table.row(row);
  }
}
