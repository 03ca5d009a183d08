package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Sandbox;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A node's first contact with its database. */
@Tag("postgres")
class PostgresStartTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private Database database;
  private Launch launch;

  @BeforeEach
  void makeADatabase() {
    database = Postgres.shared().newDatabase(sandbox);
    launch = database.usedBy(sandbox.patchbay());
  }

  @Test
  void nodesThatStartTogetherMigrateOnceAndShareTheirSecrets() throws SQLException {
    List<String> names = IntStream.range(0, 4).mapToObj(i -> "s" + i).toList();

    List<Child> adders =
        names.stream()
            .map(name -> launch.spawn("server", "add", name, "--url", "http://127.0.0.1:1/CANARY"))
            .toList();

    assertThat(adders).map(Child::finish).allMatch(exit -> exit.code() == 0);
    var listed = Json.parse(launch.succeed("server", "list", "--json"));
    assertThat(Json.each(listed, "name")).containsExactlyInAnyOrderElementsOf(names);
    assertThat(Json.each(listed, "status")).containsOnly("enabled");
    assertThat(database.value("SELECT string_agg(entry, '') FROM servers"))
        .doesNotContain("CANARY");
    assertThat(launch.home()).doesNotExist();
  }

  private String refusal(int code) {
    Child.Exit exit = launch.env("LOG_LEVEL", "debug").run("serve", "--port", "0");
    assertThat(exit.code()).as("%s", exit).isEqualTo(code);
    assertThat(exit.stderr()).doesNotContain("CANARY", "Exception");
    return exit.stderr();
  }

  @Test
  void aWrongPasswordOrNameIsExplained() {
    launch.env(Database.URL, database.url().replace("CANARY", "CANARY-wrong"));
    assertThat(refusal(1)).contains("refuses the login", "password", Database.URL);

    launch.env(Database.URL, database.url() + "_typo");
    assertThat(refusal(1)).contains("_typo does not exist", "createdb");
  }

  @Test
  void aWeakOrWrongSecretIsRefused() {
    launch.succeed("workspace", "create", "first");

    launch.env("PATCHBAY_SECRET", "CANARY".repeat(9));
    assertThat(refusal(2)).contains("too easy to guess", "openssl rand");
    launch.env("PATCHBAY_SECRET", Database.SECRET + "x");
    assertThat(refusal(1)).contains("PATCHBAY_SECRET is not the one");
    launch.env("PATCHBAY_SECRET", Database.SECRET + "\r\n");
    assertThat(launch.succeed("workspace", "list")).contains("first");
  }

  @Test
  void anOwnerWhoMayNotAddPgvectorIsToldWhatToAskFor() throws SQLException {
    database.run("CREATE USER plain PASSWORD 'CANARY'; ALTER SCHEMA public OWNER TO plain");
    launch.env(Database.URL, database.url() + "?user=plain&password=CANARY&sslmode=disable");

    assertThat(refusal(1)).contains("pgvector", "CREATE EXTENSION vector");

    database.run("CREATE EXTENSION vector");
    launch.succeed("workspace", "create", "first");
  }

  @Test
  void aNewerFormatAndAnotherProgramsTablesAreLeftAlone() throws SQLException {
    database.run("CREATE TABLE settings (theirs TEXT)");
    assertThat(refusal(1)).contains("not Patchbay's");

    database.run(
        "CREATE TABLE migrations (number INTEGER, name TEXT); INSERT INTO migrations VALUES (999, '999-later')");
    assertThat(refusal(1)).contains("999-later", "Upgrade Patchbay");
    assertThat(database.value("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"))
        .isEqualTo("2");
  }
}
