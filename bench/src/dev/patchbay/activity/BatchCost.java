package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * What batches of activity cost the PostgreSQL that the environment names, which must run on this
 * machine and have an empty database. Nodes are threads, and write without a pause.
 */
final class BatchCost {
  private static final int USERS = 10;
  private static final int WARM_UP = 10;

  private record Spent(long nanos, long cpuNanos, long logBytes, long packBytes) {}

  private BatchCost() {}

  /** Takes the nodes, the batches of each, and one's series and calls. Prints a table's cells. */
  public static void main(String[] args) throws InterruptedException {
    int nodes = Integer.parseInt(args[0]);
    int batches = Integer.parseInt(args[1]);
    int calls = Integer.parseInt(args[3]);
    List<Pack> batch = batch(Integer.parseInt(args[2]), calls);
    List<Store> stores =
        IntStream.range(0, nodes).mapToObj(i -> Store.of(Path.of(""), System.getenv())).toList();
    write(stores, batch, WARM_UP);
    stores.get(0).read(0, sql -> sql.update("ANALYZE"));
    Spent before = spent(stores.get(0));
    write(stores, batch, batches);
    Spent after = spent(stores.get(0));
    double all = (double) nodes * batches;
    System.out.printf(
        "%.0f | %.1f ms | %.0f kB | %.1f bytes%n",
        all * 1e9 / (after.nanos - before.nanos),
        (after.cpuNanos - before.cpuNanos) / 1e6 / all,
        (after.logBytes - before.logBytes) / 1e3 / all,
        (after.packBytes - before.packBytes) / all / calls);
    stores.forEach(Store::close);
  }

  private static List<Pack> batch(int series, int calls) {
    Random random = new Random(1);
    Message message = Message.result(Fields.of("text", "x".repeat(300)));
    Backlog backlog = new Backlog();
    long start = System.currentTimeMillis();
    for (int call = 0; call < calls; call++) {
      String user = "user" + call % series % USERS;
      int tool = call % series / USERS;
      backlog.add(
          new CallRecord(
              start + 500L * call / calls,
              (long) Math.exp(9 + random.nextGaussian()),
              new Identity(user, user, "default", List.of(), false),
              "default",
              "server" + tool % 5,
              Kind.TOOL,
              "tool" + tool,
              Outcome.OK,
              message,
              message),
          false);
    }
    return backlog.drain();
  }

  private static void write(List<Store> stores, List<Pack> batch, int times)
      throws InterruptedException {
    List<Thread> nodes =
        stores.stream().map(store -> new Thread(() -> write(store, batch, times))).toList();
    nodes.forEach(Thread::start);
    for (Thread node : nodes) {
      node.join();
    }
  }

  private static void write(Store store, List<Pack> batch, int times) {
    Recorder recorder = new Recorder(store, store.vault());
    for (int i = 0; i < times; i++) {
      recorder.write(batch);
    }
  }

  private static Spent spent(Store store) {
    long cpuNanos =
        store.query("SELECT pid FROM pg_stat_activity", row -> row.getLong(1)).stream()
            .flatMap(pid -> ProcessHandle.of(pid).stream())
            .flatMap(process -> process.info().totalCpuDuration().stream())
            .mapToLong(Duration::toNanos)
            .sum();
    return store
        .query(
            "SELECT pg_current_wal_lsn() - '0/0', pg_total_relation_size('activity_packs')",
            row -> new Spent(System.nanoTime(), cpuNanos, row.getLong(1), row.getLong(2)))
        .get(0);
  }
}
