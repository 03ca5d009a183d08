package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which writes of different nodes wait for each other. */
@Tag("postgres")
class PostgresTurnsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private Database database;
  private Store node;
  private Store other;

  @BeforeEach
  void open() {
    database = Postgres.shared().newDatabase(sandbox);
    node = sandbox.own(Store.of(sandbox.newFolder(), database.environment()));
    other = sandbox.own(Store.of(sandbox.newFolder(), database.environment()));
  }

  private static CompletableFuture<Void> start(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  private static void count(Sql sql) throws SQLException {
    sql.set("count", sql.setting("count").orElse("") + "|");
  }

  @Test
  void aWriteOnASubjectHoldsUpOnlyThatSubjectAndPlainWrites() throws SQLException {
    String waiters =
        "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()";
    List<CompletableFuture<Void>> waiting =
        node.write(
            "mine",
            sql -> {
              start(() -> other.change("another", free -> free.set("other", "done"))).join();
              var same = start(() -> other.change("mine", PostgresTurnsTest::count));
              var plain = start(() -> other.change(PostgresTurnsTest::count));
              Wait.until("both to wait", () -> database.value(waiters).equals("2"));
              count(sql);
              return List.of(same, plain);
            });
    waiting.forEach(CompletableFuture::join);

    assertThat(database.value("SELECT value FROM settings WHERE name = 'count'")).isEqualTo("|||");
  }

  @Test
  void moreWritersThanConnectionsMayEachReadMeanwhile() throws SQLException {
    Store.Change readingToo =
        sql -> {
          assertThat(node.query("SELECT name FROM workspaces", row -> row.getString(1))).hasSize(1);
          count(sql);
        };
    IntStream.range(0, 30)
        .mapToObj(i -> start(() -> node.change(readingToo)))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(database.value("SELECT value FROM settings WHERE name = 'count'")).hasSize(30);
  }
}
