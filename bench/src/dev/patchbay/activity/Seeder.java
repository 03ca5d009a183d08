package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Fills a store with the calls of the last 30 days, through the code that records them. Ten users
 * call the tools of all servers evenly, and one row in ten reads one of a million resources.
 */
final class Seeder {
  private static final int DAYS = 30;

  /** An hour short, so that no call leaves the longest period while the benchmark runs. */
  private static final long SPAN_MICROS = TimeUnit.HOURS.toMicros(24 * DAYS - 1);

  private final Random random = new Random(1);
  private final int servers;
  private final int toolsEach;

  private Seeder(int servers, int toolsEach) {
    this.servers = servers;
    this.toolsEach = toolsEach;
  }

  /** Arguments: the home, the calls, how many share a row, the servers, and the tools of each. */
  public static void main(String[] args) {
    Path home = Path.of(args[0]);
    try (Store store = new Store(home)) {
      Ledger ledger = new Ledger(new Vault(home));
      new Seeder(Integer.parseInt(args[3]), Integer.parseInt(args[4]))
          .fill(store, ledger, Long.parseLong(args[1]), Integer.parseInt(args[2]));
    }
  }

  private void fill(Store store, Ledger ledger, long calls, int callsPerRow) {
    long start = System.currentTimeMillis() * 1000 - SPAN_MICROS;
    long made = 0;
    for (int day = 1; day <= DAYS; day++) {
      List<Pack> packs = new ArrayList<>();
      while (made < calls * day / DAYS) {
        long at = start + SPAN_MICROS / calls * made;
        Series series = made == 0 ? read("server1", "user1", 0) : series();
        Pack pack = pack(series, at, Math.min(callsPerRow, calls - made));
        packs.add(pack);
        made += pack.calls();
      }
      store.change(sql -> ledger.write(sql, packs));
    }
  }

  /** The first user never calls the first server, and only the oldest row reads resource 0. */
  private Series series() {
    int number = random.nextInt(servers);
    String server = "server" + number;
    String user = "user" + random.nextInt(number == 0 ? 1 : 0, 10);
    if (random.nextInt(10) == 0) {
      return read(server, user, random.nextInt(1, 1_000_000));
    }
    Outcome outcome = random.nextInt(50) == 0 ? Outcome.TOOL_ERROR : Outcome.OK;
    return new Series(
        "default", server, Kind.TOOL, "tool" + random.nextInt(toolsEach), user, user, outcome);
  }

  private static Series read(String server, String user, int resource) {
    return new Series(
        "default", server, Kind.RESOURCE, "file:///docs/" + resource, user, user, Outcome.OK);
  }

  /** Durations spread from microseconds to seconds, which fills the histograms. */
  private Pack pack(Series series, long from, long calls) {
    Varints details = new Varints();
    long at = 0;
    for (int i = 0; i < calls; i++) {
      long micros = (long) Math.exp(9 + 2 * random.nextGaussian());
      Measure call = new Measure(from + 2000L * i, micros, 150, random.nextInt(100, 20_000));
      call.writeTo(details, at);
      at = call.at();
    }
    return new Pack.Listed(series, at, calls, ByteBuffer.wrap(details.toBytes()), null);
  }
}
