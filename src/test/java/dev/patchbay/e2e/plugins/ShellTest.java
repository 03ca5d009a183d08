package dev.patchbay.e2e.plugins;

import static dev.patchbay.e2e.plugins.Entries.config;
import static dev.patchbay.e2e.plugins.Entries.failure;
import static dev.patchbay.e2e.plugins.Entries.plugin;
import static dev.patchbay.e2e.plugins.Entries.success;
import static dev.patchbay.e2e.plugins.Entries.tool;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static dev.patchbay.testing.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** One child stays in the tree, and the other is orphaned at once. */
  private static final String FAMILY = "(sleep 300 & echo $! >>$1); sleep 300 & echo $! >>$1; wait";

  private static Path folder;
  private static Client client;

  @BeforeAll
  static void start() {
    Launch launch = launch("maxBuffer", 10_000).env("PATCHBAY_TEST_TOKEN", "not for commands");
    folder = launch.folder();
    client = launch.stdio().connect(LEGACY);
  }

  private static Launch launch(Object... options) {
    ObjectNode exec =
        tool("exec_command", options)
            .setAll(
                object(
                    "allowedCommands",
                        List.of(
                            "ls", "pwd", "cat", "echo", "env", "yes", "sh family.sh", "/bin/rm"),
                    "blockedCommands", List.of("rm", "sudo", "ls -R")));
    ObjectNode shell = plugin("shell", exec).set("env", object("GREETING", "hello"));
    Launch launch = sandbox.patchbay().config(config(shell));
    write(launch.folder().resolve("family.sh"), FAMILY);
    return launch;
  }

  private static Message run(String command) {
    return client.callTool("exec_command", "command", command);
  }

  @Test
  void aCommandRunsInTheConfigsFolderWithNoInput() {
    write(folder.resolve("two words.txt"), "née");

    assertThat(success(run("pwd"))).isEqualTo(folder + "\n");
    assertThat(success(run("cat 'two words.txt'"))).isEqualTo("née");
    assertThat(success(run("cat"))).isEmpty();
  }

  @Test
  void aFailureGivesItsCodeAndStderr() {
    assertThat(failure(run("cat absent.txt")))
        .contains("exited with code 1", "[stderr]", "absent.txt");
    assertThat(failure(run("echo 'open"))).contains("never closed");
    assertThat(failure(run(" "))).contains("empty");
  }

  @Test
  void nothingCanBeChained() {
    String rest =
        "a; touch made && touch made | tee made > made $(touch made) `touch made` $HOME *";

    assertThat(success(run("echo " + rest))).isEqualTo(rest + "\n");
    assertThat(folder.resolve("made")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "touch made, allowedCommands", "./ls, allowedCommands", "/bin/ls, allowedCommands",
        "ls;pwd, allowedCommands",
    "lsof, allowedCommands", "sh -c pwd, allowedCommands", "/bin/rm absent, blockedCommands",
        "ls -l -R, blockedCommands"
  })
  void onlyWhatIsAllowedAndNotBlockedRuns(String command, String option) {
    assertThat(failure(run(command))).contains(option);
  }

  @Test
  void aCommandGetsTheBaseEnvironmentAndThePluginsOwn() {
    assertThat(success(run("env")))
        .contains("PATH=", "GREETING=hello")
        .doesNotContain("PATCHBAY_TEST_TOKEN", "PATCHBAY_HOME");
  }

  @Test
  void endlessOutputIsCutAndSaysSo() {
    assertThat(failure(run("yes")))
        .contains("maxBuffer")
        .endsWith("y\n".repeat(5000))
        .hasSizeLessThan(10_200);
  }

  @Test
  void cancellingEndsTheWholeFamily() {
    Call call = client.start(toolCall("exec_command", "command", "sh family.sh cancelled"));
    Path pids = awaitFamily(folder.resolve("cancelled"));

    call.cancel();

    awaitEnd(pids);
  }

  @Test
  void aTimeoutEndsTheWholeFamily() {
    Launch launch = launch("timeoutSeconds", 1);

    Message reply =
        launch.stdio().connect(LEGACY).callTool("exec_command", "command", "sh family.sh late");

    assertThat(failure(reply)).contains("timed out after 1 s");
    awaitEnd(awaitFamily(launch.folder().resolve("late")));
  }

  @Test
  void killingPatchbayEndsTheWholeFamily() {
    Launch launch = launch();
    Patchbay patchbay = launch.stdio();
    patchbay.connect(LEGACY).start(toolCall("exec_command", "command", "sh family.sh left"));
    Path pids = awaitFamily(launch.folder().resolve("left"));

    patchbay.process().handle().destroyForcibly();

    awaitEnd(pids);
  }

  private static Path awaitFamily(Path pids) {
    Wait.until("two children", () -> Files.exists(pids) && Files.readAllLines(pids).size() == 2);
    return pids;
  }

  /** An orphan that nothing reaps stays in the process table, but has no command any more. */
  private static void awaitEnd(Path pids) {
    Wait.eventually(
        () ->
            assertThat(Files.readAllLines(pids))
                .allMatch(
                    pid ->
                        ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(child -> child.info().command())
                            .isEmpty()));
  }
}
