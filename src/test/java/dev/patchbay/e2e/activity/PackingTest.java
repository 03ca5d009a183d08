package dev.patchbay.e2e.activity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.activity.Calls;
import dev.patchbay.activity.Entry;
import dev.patchbay.activity.Filter;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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

    try (Store store = new Store(home)) {
      Calls calls = new Calls(store, new Vault(home));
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
