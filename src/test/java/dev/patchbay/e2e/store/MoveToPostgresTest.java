package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.notifications.Tools;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code backup} on SQLite, and {@code restore} on PostgreSQL. */
@Tag("node")
@Tag("postgres")
class MoveToPostgresTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String TABLES =
      "SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'";

  /** Leaves out the keyword index, which is built anew. */
  private static final String PLAIN_TABLES =
      "SELECT string_agg(name, ' ') FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'passage_term%'";

  private static Launch source;
  private static String key;
  private static Path backup;

  private Database database;
  private Launch target;

  @BeforeAll
  static void backUp() {
    source = sandbox.patchbay(Homes.withTools().set("activity", Json.object("payloads", true)));
    Homes.add(source, Homes.guarded(sandbox));
    key = source.succeed("key", "create");
    source.succeed("call", "guarded__echo", "{\"text\": \"sealed words\"}");
    source.succeed("call", Tools.SEND, "{\"message\": \"Größe\\u0000😀\"}");
    Sandbox.write(source.folder().resolve("otters.md"), "# Otters\nThey hold hands while asleep.");
    source.succeed("doc", "add", "otters.md");
    backup = source.folder().resolve("backup.db");
    source.succeed("backup", backup.toString(), "--with-key");
  }

  @BeforeEach
  void makeADatabase() {
    database = Postgres.shared().newDatabase(sandbox);
    target = database.usedBy(sandbox.patchbay(Homes.withTools()));
  }

  @Test
  void everythingMovesAndItsSecretsOpenWithTheSharedOne() throws SQLException, IOException {
    assertThat(Homes.succeed(target, "restore", backup.toString()).stderr())
        .contains("postgresql://", "PATCHBAY_SECRET");

    for (String table : Database.inFile(backup).value(PLAIN_TABLES).split(" ", -1)) {
      String count = "SELECT count(*) FROM " + table;
      assertThat(database.value(count)).as(table).isEqualTo(Database.inFile(backup).value(count));
    }
    assertThat(database.value("SELECT count(*) FROM passage_terms")).isEqualTo("1");
    assertThat(database.value("SELECT count(*) FROM pg_indexes WHERE indexdef LIKE '%hnsw%'"))
        .isEqualTo("1");
    assertThat(database.value("SELECT string_agg(value, ' ') FROM settings"))
        .doesNotContain(Files.readString(source.home().resolve("secret.key")).strip());
    assertThat(target.succeed("activity", "--payloads", "--json")).contains("sealed words");
    assertThat(target.succeed("search", "otters")).contains("hold hands");
    var client = target.serve().connect(Era.MODERN, key);
    assertThat(client.callTool("guarded__echo", "text", "hi").toolText()).isEqualTo("hi");
    assertThat(new Tools(client).titles()).containsExactly("Größe\uFFFD😀");
    assertThat(target.home().resolve("secret.key")).doesNotExist();

    assertThat(Homes.fail(target, "restore", backup.toString())).contains("is not empty");
    assertThat(Homes.fail(target, "backup", "again.db")).contains("pg_dump");
  }

  @Test
  void aRestoreThatFailsHalfWayLeavesNothing() throws SQLException, IOException {
    Path broken = Files.copy(backup, target.folder().resolve("broken.db"));
    Database.inFile(broken).run("UPDATE notifications SET workspace = 'nowhere'");

    assertThat(Homes.fail(target, "restore", broken.toString())).contains("notifications");

    assertThat(database.value(TABLES)).isNull();
  }
}
