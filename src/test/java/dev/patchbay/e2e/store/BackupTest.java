package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.notifications.Tools;
import dev.patchbay.io.Resources;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code backup} and {@code restore}. */
@Tag("node")
class BackupTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Launch source;
  private static Path keyFile;
  private static Path backup;
  private static String said;

  @BeforeAll
  static void backUpWhileAGatewayWrites() {
    source = sandbox.patchbay(Homes.withTools().limit("callsPerMinute", 0));
    Homes.add(source, Homes.guarded(sandbox));
    keyFile = source.home().resolve("secret.key");
    backup = sandbox.newFolder().resolve("it's a backup? #1 100%.db");
    Tools tools = new Tools(source.stdio().connect(Era.LEGACY));
    tools.send("before");

    Child running = source.spawn("backup", backup.toString());
    for (int i = 0; i < 900 && running.handle().isAlive(); i++) {
      tools.send("meanwhile");
    }
    said = running.finish().stderr();
  }

  private static String restoreFails(Launch target, Path file, String... options) {
    String stderr =
        Homes.fail(
            target,
            Stream.concat(Stream.of("restore", file.toString()), Stream.of(options))
                .toArray(String[]::new));
    assertThat(target.home().resolve("patchbay.db")).doesNotExist();
    return stderr;
  }

  @Test
  void backupIsOnePrivateFileAndSaysWhatItLeavesOut() throws IOException {
    assertThat(said).contains("key is not included", keyFile.toString(), "config.json");
    assertThat(Homes.files(backup.getParent())).containsExactly(backup);
    assertThat(Homes.mode(backup)).isEqualTo("rw-------");
    assertThat(Homes.bytes(backup)).doesNotContain(Homes.SECRET, Homes.bytes(keyFile).strip());
  }

  @Test
  void restoredHomeHasTheDataAndItsSecretsWork() throws IOException, SQLException {
    Launch target = sandbox.patchbay();

    Homes.succeed(target, "restore", backup.toString(), "--key", keyFile.toString());

    assertThat(Homes.files(target.home()))
        .hasSize(2)
        .allSatisfy(file -> assertThat(Homes.mode(file)).isEqualTo("rw-------"));
    Homes.succeed(target, "call", "guarded__echo");
    assertThat(target.run("notifications").stdout()).contains("before");
    assertThat(Database.in(target.home()).value("PRAGMA journal_mode")).isEqualTo("wal");
  }

  @Test
  void includedKeyIsRestoredToTheKeyFileAlone() throws IOException {
    Path file = Sandbox.write(sandbox.newFolder().resolve("whole.db"), "yesterday's");
    Launch target = sandbox.patchbay();

    assertThat(Homes.succeed(source, "backup", file.toString(), "--with-key", "--force").stderr())
        .contains("key is included");
    Homes.succeed(target, "restore", file.toString());

    assertThat(target.home().resolve("secret.key")).hasSameBinaryContentAs(keyFile);
    assertThat(Homes.bytes(target.home().resolve("patchbay.db")))
        .doesNotContain(Homes.bytes(keyFile).strip());
  }

  @Test
  void homesOwnKeyIsUsedAndNeverReplaced() throws IOException {
    Launch target = sandbox.patchbay();
    Path own = Sandbox.write(target.home().resolve("secret.key"), "1".repeat(64));

    assertThat(restoreFails(target, backup, "--key", keyFile.toString())).contains("another key");
    assertThat(own).hasContent("1".repeat(64));

    Sandbox.write(own, Homes.bytes(keyFile));
    Homes.succeed(target, "restore", backup.toString());
  }

  @Test
  void wrongOrMissingKeyFailsBeforeAnythingIsWritten() {
    Launch target = sandbox.patchbay();
    Path wrong = Sandbox.write(target.folder().resolve("wrong.key"), "0".repeat(64));

    assertThat(restoreFails(target, backup, "--key", "wrong.key"))
        .contains(wrong.getFileName() + " does not fit");
    assertThat(restoreFails(target, backup)).contains("no key", "--key");
    assertThat(target.home()).doesNotExist();
  }

  @Test
  void damagedForeignAndNewerFilesFailBeforeAnythingIsWritten() throws IOException, SQLException {
    Launch target = sandbox.patchbay();
    Path file = target.folder().resolve("bad.db");
    byte[] whole = Files.readAllBytes(backup);
    byte[] holed = whole.clone();
    Arrays.fill(holed, whole.length - 4096, whole.length, (byte) 0);

    for (byte[] bad : List.of(Arrays.copyOf(whole, whole.length / 2), holed, new byte[0])) {
      assertThat(restoreFails(target, Files.write(file, bad), "--key", keyFile.toString()))
          .contains("is damaged, or is not a backup");
    }
    Database.inFile(Files.write(file, whole))
        .run("INSERT INTO migrations VALUES (999, '999-later')");
    assertThat(restoreFails(target, file)).contains("999-later");
    assertThat(target.home()).doesNotExist();
  }

  @Test
  void olderFormatIsMigrated() throws SQLException {
    Launch target = sandbox.patchbay();
    Database old = Database.inFile(target.folder().resolve("old.db"));
    old.run(Resources.text(Store.class, "migrations/1-store.sql"));
    old.run("INSERT INTO migrations VALUES (1, '1-store'); INSERT INTO workspaces VALUES ('kept')");

    Homes.succeed(target, "restore", "old.db");

    assertThat(Homes.succeed(target, "workspace", "list").stdout()).contains("kept");
    assertThat(old.value("SELECT max(number) FROM migrations")).isEqualTo("1");
  }

  @Test
  void nothingIsOverwritten() {
    Path precious = Sandbox.write(sandbox.newFolder().resolve("precious"), "mine");
    Launch crashed = sandbox.patchbay();
    Sandbox.write(crashed.home().resolve("patchbay.db-wal"), "another store's log");

    assertThat(Homes.fail(source, "backup", precious.toString())).contains("exists", "--force");
    assertThat(precious).hasContent("mine");
    assertThat(Homes.fail(source, "backup", keyFile.toString(), "--force"))
        .contains("store itself");
    assertThat(Homes.fail(source, "restore", backup.toString())).contains("a store already");
    assertThat(restoreFails(crashed, backup)).contains("patchbay.db-wal");
  }
}
