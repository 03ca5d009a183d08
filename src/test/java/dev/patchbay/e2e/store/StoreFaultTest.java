package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.notifications.Tools;
import dev.patchbay.store.Changes;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A store that cannot be written, or must not be used. */
@Tag("node")
class StoreFaultTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock guarded;
  private static Mock open;

  @BeforeAll
  static void start() {
    guarded = Homes.guarded(sandbox);
    open = sandbox.mock("open").kind(ServerKind.MODERN_HTTP).start();
  }

  private static Client serveWithin(int blocks, Launch launch) {
    return launch
        .listening(spawnWithin(blocks, launch, "serve", "--port", "0"))
        .connect(Era.MODERN);
  }

  /** With a limit on the size of files, in blocks of 512 bytes, as a full disk would set. */
  private static Child spawnWithin(int blocks, Launch launch, String... command) {
    List<String> line =
        new ArrayList<>(
            List.of("sh", "-c", "trap '' XFSZ; ulimit -f $0; exec \"$@\"", "" + blocks));
    line.addAll(launch.commandLine(command));
    ProcessBuilder process = new ProcessBuilder(line);
    process.environment().clear();
    process.environment().putAll(launch.environment());
    return sandbox.start(process);
  }

  @Test
  void diskThatFillsUpGivesAClearErrorAndLosesNothing() throws SQLException {
    Launch launch = sandbox.patchbay(Homes.withTools(open));
    Homes.succeed(launch, "workspace", "create", "first");
    Client client = serveWithin(1000, launch);

    List<Message> replies =
        IntStream.range(0, 40)
            .mapToObj(i -> client.callTool(Tools.SEND, "message", "x".repeat(20_000)))
            .toList();

    assertThat(replies.get(39).errorMessage()).contains("patchbay.db", "disk", "full");
    assertThat(client.callTool("open__echo", "text", "hi").toolText()).isEqualTo("hi");
    List<String> acknowledged =
        replies.stream()
            .filter(reply -> reply.json().has("result"))
            .map(reply -> reply.result().at("/structuredContent/id").asText())
            .toList();
    assertThat(Json.each(Json.parse(launch.run("notifications", "--json").stdout()), "id"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(acknowledged);
    assertThat(Database.in(launch.home()).value("PRAGMA integrity_check")).isEqualTo("ok");
  }

  @Test
  void gatewayStartsOnAFullDiskAndServesWhatIsStored() {
    Launch launch = sandbox.patchbay(Homes.withTools());
    Homes.add(launch, guarded);

    Client client = serveWithin(1, launch);

    assertThat(client.callTool("guarded__echo", "text", "hi").toolText()).isEqualTo("hi");
    assertThat(client.callTool(Tools.SEND, "message", "x").errorMessage()).contains("disk");
  }

  @Test
  void backupThatDoesNotFitLeavesTheOldOneAndNothingElse() throws IOException {
    Launch launch = sandbox.patchbay();
    Homes.succeed(launch, "workspace", "create", "first");
    Path old = Sandbox.write(sandbox.newFolder().resolve("backup.db"), "yesterday's");

    Child.Exit exit = spawnWithin(100, launch, "backup", old.toString(), "--force").finish();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stderr()).contains("was not made", "disk");
    assertThat(Homes.files(old.getParent())).containsExactly(old);
    assertThat(old).hasContent("yesterday's");
  }

  @Test
  void watcherThatFailsKeepsNoOtherFromItsNews() {
    AtomicInteger runs = new AtomicInteger();
    Store store = sandbox.own(new Store(sandbox.newFolder()));
    Changes changes = sandbox.own(new Changes(store));
    changes.follow(
        "topic",
        () -> {
          if (store.exists()) {
            throw new StoreException("a watcher failed");
          }
        });
    changes.follow("topic", runs::incrementAndGet);

    store.change(sql -> sql.announce("topic"));

    Wait.until("the second watcher", () -> runs.get() == 2);
  }

  @Test
  void storeThatAFullDiskLeftUnmadeIsMadeLater() {
    Launch launch = sandbox.patchbay(Homes.withTools(open));
    Client client = serveWithin(1, launch);

    assertThat(client.callTool(Tools.SEND, "message", "x").errorMessage()).contains("disk");
    assertThat(new Tools(client).titles()).isEmpty();
    Homes.succeed(launch, "workspace", "create", "later");
  }

  @Test
  void homeThatCannotBeMadeStillRelays() {
    Path home = Sandbox.write(sandbox.newFolder().resolve("a file"), "").resolve("home");
    Launch launch = sandbox.patchbay(Homes.withTools(open)).env("PATCHBAY_HOME", home.toString());
    Client client = launch.stdio().connect(Era.LEGACY);

    assertThat(client.callTool(Tools.SEND, "message", "x").errorMessage())
        .contains(home.toString(), "PATCHBAY_HOME");
    assertThat(client.callTool("open__echo", "text", "hi").toolText()).isEqualTo("hi");
  }

  @Test
  void newerFormatIsRefusedByNameAndLeftAlone() throws SQLException, IOException {
    Launch launch = sandbox.patchbay(Homes.withTools());
    Patchbay running = launch.stdio();
    Client client = running.connect(Era.MODERN);
    new Tools(client).send("before");
    Database database = Database.in(launch.home());
    database.run("INSERT INTO migrations VALUES (999, '999-teleports')");

    assertThat(client.callTool(Tools.SEND, "message", "after").errorMessage())
        .contains("999-teleports");
    running.process().finish();
    String before = Homes.bytes(launch.home().resolve("patchbay.db"));
    for (String command :
        List.of(
            "--transport stdio",
            "serve --port 0",
            "tools",
            "call any",
            "doctor",
            "server list",
            "workspace create w",
            "key create",
            "activity",
            "notifications",
            "backup copy.db")) {
      assertThat(Homes.fail(launch, command.split(" ")))
          .as(command)
          .contains("format 999 ('999-teleports')", "newer Patchbay");
    }
    assertThat(Homes.bytes(launch.home().resolve("patchbay.db"))).isEqualTo(before);
  }

  @Test
  void damagedStoreIsNamedAndNeverTakenForOneWithoutKeys() {
    Launch launch = sandbox.patchbay();
    String junk = "not a database\n".repeat(1000);
    Path file = Sandbox.write(launch.home().resolve("patchbay.db"), junk);

    assertThat(Homes.fail(launch, "serve", "--port", "0")).contains(file + " is damaged");
    assertThat(Homes.fail(launch, "key", "create")).contains("restore a backup");
    assertThat(file).hasContent(junk);
  }

  @Test
  void missingOrWrongKeyStopsOnlyWhatNeedsItAndIsNeverReplaced() throws IOException {
    Launch launch = sandbox.patchbay(Config.of(open));
    Homes.add(launch, guarded);
    Path keyFile = launch.home().resolve("secret.key");
    String key = Files.readString(keyFile);

    Files.delete(keyFile);
    assertThat(Homes.fail(launch, "server", "add", "more", "--url", open.url()))
        .contains("need the key file " + keyFile);
    assertThat(keyFile).doesNotExist();

    Files.writeString(keyFile, "0".repeat(64));
    Child.Exit listed = launch.run("tools");
    assertThat(listed.stdout()).contains("open__echo").doesNotContain("guarded__echo");
    assertThat(listed.stderr()).contains(keyFile + " is not the key");

    Files.writeString(keyFile, key.strip() + "\r\n");
    Homes.succeed(launch, "call", "guarded__echo");
  }
}
