package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits of the config file while the gateway runs. */
@Tag("node")
class ReloadTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock steady;
  private static LiveConfig live;
  private static Client client;

  @BeforeAll
  static void start() {
    steady = sandbox.mock("steady").start();
    live = LiveConfig.start(sandbox.patchbay(Config.of(steady)), Transport.HTTP);
    client = live.gateway().connect(LEGACY);
    client.callTool("steady__whoami").result();
  }

  enum Save {
    IN_PLACE,
    RENAME_OVER,
    DELETE_AND_CREATE
  }

  @ParameterizedTest
  @EnumSource
  void anAddedServerIsAnnouncedHoweverTheFileIsSaved(Save save) throws IOException {
    Client listener = live.gateway().connect(LEGACY).listen();
    String text = Config.of(steady, sandbox.mock(save.name()).start()).toString();
    Path file = live.file();

    switch (save) {
      case IN_PLACE -> Sandbox.write(file, text);
      case RENAME_OVER -> renameOver(Sandbox.write(file.resolveSibling("draft"), text), file);
      case DELETE_AND_CREATE -> {
        Files.delete(file);
        Sandbox.write(file, text);
      }
    }

    listener.inbox().await("notifications/tools/list_changed");
    Wait.eventually(() -> assertThat(listener.toolNames()).contains(save + "__whoami"));
    assertThat(Mocks.starts(steady)).isOne();
  }

  /** This is how Kubernetes updates a mounted file. Size and date are the same on both sides. */
  @Test
  void aSwappedSymlinkAboveTheFileIsFollowed() throws IOException {
    Mock server = sandbox.mock("mock").tools("whoami").start();
    Path root = sandbox.newFolder();
    Path one =
        Sandbox.write(
            root.resolve("one/config.json"),
            new Config().server(server, "prefix", "one").toString());
    Path two =
        Sandbox.write(
            root.resolve("two/config.json"),
            new Config().server(server, "prefix", "two").toString());
    Files.setLastModifiedTime(two, Files.getLastModifiedTime(one));
    Path data = Files.createSymbolicLink(root.resolve("data"), one.getParent());
    Path file = Files.createSymbolicLink(root.resolve("config.json"), data.resolve("config.json"));
    Client own = sandbox.patchbay().options("--config", file.toString()).stdio().connect(LEGACY);
    assertThat(own.toolNames()).containsExactly("one__whoami");

    renameOver(Files.createSymbolicLink(root.resolve("next"), two.getParent()), data);

    Wait.eventually(() -> assertThat(own.toolNames()).containsExactly("two__whoami"));
  }

  @Test
  void onlyTheChangedServerRestarts() {
    Mock edited = sandbox.mock("edited").start();
    live.save(Config.of(steady).server(edited, "env", object("COLOUR", "red")));
    client.callTool("edited__whoami").result();
    Mocks.Held elsewhere = Mocks.hold(client, steady);

    live.save(Config.of(steady).server(edited, "env", object("COLOUR", "blue")));

    assertThat(client.callTool("edited__process").toolJson().at("/env/COLOUR").asText())
        .isEqualTo("blue");
    Wait.eventually(() -> assertThat(edited.processes()).hasSize(1));
    elsewhere.releaseBy(client);
    assertThat(Mocks.starts(steady)).isOne();
  }

  @Test
  void namesAndHidingChangeWithoutARestart() {
    Mock shown = sandbox.mock("shown").tools("count", "echo").start();
    live.save(Config.of(steady, shown));
    client.callTool("shown__count").result();

    live.save(Config.of(steady).server(shown, "prefix", "new", "hide", List.of("echo")));

    assertThat(client.callTool("new__count").toolText()).isEqualTo("2");
    assertThat(client.toolNames()).doesNotContain("shown__count", "shown__echo", "new__echo");
    client.callTool("new__echo").error();
  }

  @Test
  void aRemovedServerFinishesItsCallAndThenGoes() {
    Mock leaving = sandbox.mock("leaving").start();
    Path done = sandbox.newFolder().resolve("done");
    live.save(Config.of(steady).server("leaving", Mocks.unruly(leaving)));
    Call call = client.start(toolCall("leaving__await_file", "path", done.toString()));
    leaving.journal().awaitMessageContaining("await_file");

    live.save(Config.of(steady));

    assertThat(client.toolNames()).noneMatch(name -> name.startsWith("leaving"));
    client.callTool("leaving__echo").error();
    Sandbox.write(done, "");
    call.reply().result();
    Mocks.awaitNoProcesses(leaving);
  }

  @Test
  void aCorrectedEntryWorksAtOnce() {
    Mock server = sandbox.mock("typo").start();
    live.saveAndAwait(
        Config.of(steady).server(server, "command", "no-such-program").toString(),
        "no-such-program");

    live.save(Config.of(steady, server));

    assertThat(client.callTool("typo__whoami").toolText()).isEqualTo("typo");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'mcpServers': {'half",
        "",
        "[]",
        "{'mcpServers': {'s': {}}}",
        "{'mcpServers': {}, 'limits': {'maxSessions': -1}}",
        "{'mcpServers': {'s': {'command': 'x', 'cwd': 'a\\u0000b'}}}"
      })
  void aBrokenFileChangesNothingAndTheNextSaveIsTaken(String text) {
    LiveConfig own =
        LiveConfig.start(
            sandbox.patchbay(Config.of(sandbox.mock("mock").start())), Transport.STDIO);
    Client caller = own.gateway().connect(LEGACY);
    caller.callTool("mock__count").result();

    own.saveAndAwait(text.replace('\'', '"'), own.file().getFileName().toString());

    assertThat(caller.callTool("mock__count").toolText()).isEqualTo("2");
    own.save(new Config());
    assertThat(caller.toolNames()).isEmpty();
  }

  @Test
  void aRemovedServerThatIgnoredDiscoveryGoes() {
    Mock deaf = sandbox.mock("deaf").option("onDiscover", "ignore").start();
    live.save(Config.of(steady).server(deaf, "timeoutSeconds", 600));
    client.callTool("deaf__whoami").result();

    live.save(Config.of(steady));

    Mocks.awaitNoProcesses(deaf);
  }

  private static void renameOver(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }
}
