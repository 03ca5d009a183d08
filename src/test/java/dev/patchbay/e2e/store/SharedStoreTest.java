package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.e2e.notifications.Tools;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Several processes on one home, and what outlives them. */
@Tag("node")
class SharedStoreTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock guarded;

  @BeforeAll
  static void start() {
    guarded = Homes.guarded(sandbox);
  }

  @Test
  void manyProcessesMakeOneStoreAndOneKeyAtOnce() {
    Launch launch = sandbox.patchbay();
    List<String> names = IntStream.range(0, 6).mapToObj(i -> "s" + i).toList();

    List<Child> adders =
        names.stream()
            .map(name -> launch.spawn("server", "add", name, "--url", guarded.url()))
            .toList();

    assertThat(adders).map(Child::finish).allMatch(exit -> exit.code() == 0);
    JsonNode listed = Json.parse(launch.run("server", "list", "--json").stdout());
    assertThat(Json.each(listed, "name")).containsExactlyInAnyOrderElementsOf(names);
    assertThat(Json.each(listed, "status")).containsOnly("enabled");
  }

  @Test
  void runningGatewaySeesWhatAnotherProcessStoresInAHomeOfAnyName() {
    Path home =
        sandbox.newFolder().resolve("my home?mode=ro #1 100%41 ü日本".replaceAll(unusable(), ""));
    Launch launch = sandbox.patchbay(new Config()).env("PATCHBAY_HOME", home.toString());
    Client client = launch.stdio().connect(Era.LEGACY);
    assertThat(home).doesNotExist();

    Homes.add(launch, guarded);

    Wait.eventually(() -> assertThat(client.toolNames()).contains("guarded__echo"));
    assertThat(home.resolve("patchbay.db")).isNotEmptyFile();
  }

  @Test
  void acknowledgedWritesSurviveAKillAmidOthers() throws SQLException {
    Launch launch = sandbox.patchbay(Homes.withTools());
    Patchbay gateway = launch.stdio();
    Client client = gateway.connect(Era.LEGACY);
    List<Call> calls =
        IntStream.range(0, 200)
            .mapToObj(i -> client.start(Request.toolCall(Tools.SEND, "message", "n" + i)))
            .toList();

    List<String> acknowledged =
        calls.stream()
            .limit(30)
            .map(call -> call.reply().result().at("/structuredContent/id").asText())
            .toList();
    gateway.process().kill();

    assertThat(Json.each(Json.parse(launch.run("notifications", "--json").stdout()), "id"))
        .containsAll(acknowledged);
    assertThat(Database.in(launch.home()).value("PRAGMA integrity_check")).isEqualTo("ok");
  }

  @Test
  void relayGoesOnWhileAnotherProcessHoldsTheWriteLock() throws SQLException {
    Launch launch = sandbox.patchbay(Homes.withTools());
    Homes.add(launch, guarded);
    Call waiting;
    try (Connection other = Database.in(launch.home()).open();
        Statement statement = other.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      Client client = launch.stdio().connect(Era.LEGACY);
      waiting = client.start(Request.toolCall(Tools.SEND, "message", "patient"));

      for (int i = 0; i < 20; i++) {
        assertThat(client.callTool("guarded__echo", "text", "hi").toolText()).isEqualTo("hi");
      }
    }

    assertThat(waiting.reply().toolText()).contains("Stored");
  }

  @Test
  void secretsAreInNoFileAndEveryFileIsTheOwnersAlone() throws IOException {
    Launch launch = sandbox.patchbay(Homes.withTools());
    Homes.add(launch, guarded);
    String key = Homes.succeed(launch, "key", "create").stdout().strip();
    Patchbay gateway = launch.serve();
    Client client = gateway.client(Era.MODERN).header("Authorization", "Bearer " + key).connect();
    client.callTool("guarded__echo").result();
    new Tools(client).send("fills the log");
    gateway.process().kill();

    assertThat(Homes.mode(launch.home())).isEqualTo("rwx------");
    assertThat(Homes.files(launch.home()))
        .contains(launch.home().resolve("secret.key"), launch.home().resolve("patchbay.db-wal"));
    for (Path file : Homes.files(launch.home())) {
      assertThat(Homes.mode(file)).as("%s", file).isEqualTo("rw-------");
      assertThat(Homes.bytes(file)).as("%s", file).doesNotContain(Homes.SECRET, key);
    }
  }

  @Test
  void needsNoTempFolderAndLoadsNoMailLibrary() {
    Launch launch = sandbox.patchbay(Homes.withTools());
    Path temp = sandbox.newFolder();
    Path loaded = launch.folder().resolve("classes.txt");
    launch.env("PATCHBAY_JAVA_OPTS", "-Dorg.sqlite.tmpdir=" + temp + " -Xlog:class+load:" + loaded);
    Patchbay gateway = launch.stdio();

    new Tools(gateway.connect(Era.MODERN)).send("opens the store");
    gateway.process().kill();

    assertThat(temp).isEmptyDirectory();
    assertThat(loaded).content().contains("org.sqlite").doesNotContain("jakarta.mail");
  }

  /** What this JVM cannot put in a file name: all but ASCII, if it was started with no locale. */
  private static String unusable() {
    return "UTF-8".equals(System.getProperty("sun.jnu.encoding")) ? "" : "\\P{ASCII}";
  }
}
