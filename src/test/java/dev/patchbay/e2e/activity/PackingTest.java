package dev.patchbay.e2e.activity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.activity.Activity;
import dev.patchbay.activity.Calls;
import dev.patchbay.activity.Entry;
import dev.patchbay.activity.Filter;
import dev.patchbay.activity.Period;
import dev.patchbay.activity.Usage;
import dev.patchbay.config.Config;
import dev.patchbay.config.Limits;
import dev.patchbay.config.Settings;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Database;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However calls fall into rows, a query gives what filtering a plain list of them would. */
class PackingTest {
  private static final List<String> SERVERS = List.of("", "files", "mail");

  private final Random random = new Random(5);
  private final long start = System.currentTimeMillis() - 60_000;

  @Test
  void randomQueriesAgreeWithAPlainList(@TempDir Path home) {
    List<CallRecord> all = new ArrayList<>();
    for (int batch = 0; batch < 12; batch++) {
      int first = all.size();
      for (int left = random.nextInt(1, 600); left > 0; left--) {
        long millis = random.nextLong(1L << random.nextInt(30));
        all.add(History.call(start + all.size() - millis, millis * 1000, server(), item()));
      }
      History.record(home, all.subList(first, all.size()));
    }

    try (Store store = Database.storeOf(home)) {
      Calls calls = new Calls(store, store.vault());
      for (int query = 0; query < 200; query++) {
        String server = random.nextBoolean() ? server() : null;
        String item = random.nextBoolean() ? item() : null;
        int skipped = random.nextInt(all.size());
        int limit = 1 << random.nextInt(10);
        Filter filter =
            new Filter("default", server, item, null, null, Instant.ofEpochMilli(start + skipped));
        List<String> expected =
            all.stream()
                .skip(skipped)
                .filter(call -> server == null || server.equals(call.server()))
                .filter(call -> item == null || item.equals(call.item()))
                .map(call -> call.server() + "/" + call.item() + " " + call.micros())
                .toList();

        assertThat(describe(calls.latest(filter, limit)))
            .as("%s, limit %d", filter, limit)
            .isEqualTo(expected.subList(Math.max(0, expected.size() - limit), expected.size()));
        assertThat(describe(calls.after(filter, 0))).isEqualTo(expected);
      }
    }
  }

  @Test
  void writersSideBySideLoseNoCountAndSlipNoCallBehindAFollower(@TempDir Path home) {
    Filter any = new Filter("default", null, null, null, null, Instant.EPOCH);
    Config config = Config.empty(Settings.defaults(Limits.DEFAULT));
    List<Entry> followed = new ArrayList<>();
    try (Store store = Database.storeOf(home)) {
      Runnable writer =
          () -> {
            for (int batch = 0; batch < 10; batch++) {
              try (Activity activity = new Activity(store, store.vault(), () -> config)) {
                for (int call = 0; call < 50; call++) {
                  activity.called(History.call(start, 1, "files", "tool" + (batch + call)));
                }
              }
            }
          };
      List<Thread> writers = Stream.generate(() -> new Thread(writer)).limit(4).toList();
      writers.forEach(Thread::start);
      long position = 0;
      for (boolean last = false; !last; ) {
        last = writers.stream().noneMatch(Thread::isAlive);
        Calls.Page page = new Calls(store, store.vault()).after(any, position);
        followed.addAll(page.entries());
        position = page.next();
      }

      assertThat(followed).hasSize(2000);
      assertThat(new Usage(store).of(new Usage.Scope("default", Period.DAY, null, null)))
          .map(row -> row.tally().calls())
          .containsExactly(2000L);
    }
  }

  /** More than get a row of their own, so that both ways to keep a name are tried. */
  @Test
  void noNameStopsABatch(@TempDir Path home) {
    List<String> names =
        Stream.generate(() -> new String(random.ints(2040, 0x4e00, 0x9fff).toArray(), 0, 2040))
            .limit(110)
            .map(name -> "\0\ud800" + name)
            .toList();
    for (int batch = 0; batch < 2; batch++) {
      History.record(home, names.stream().map(name -> History.call(start, 1, "", name)).toList());
    }

    try (Store store = Database.storeOf(home)) {
      for (String name : names) {
        Filter filter = new Filter("default", null, name, null, null, Instant.EPOCH);
        assertThat(new Calls(store, store.vault()).latest(filter, 9).entries()).hasSize(2);
      }
    }
  }

  private static List<String> describe(Calls.Page page) {
    return page.entries().stream()
        .map(Entry.Call.class::cast)
        .map(c -> c.series().server() + "/" + c.series().item() + " " + c.measure().micros())
        .toList();
  }

  private String server() {
    return SERVERS.get(random.nextInt(SERVERS.size()));
  }

  /** A few names are common, and there are more than get a row of their own. */
  private String item() {
    return "tool" + random.nextInt(random.nextBoolean() ? 3 : 300);
  }
}
