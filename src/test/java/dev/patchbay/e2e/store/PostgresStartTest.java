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
}
