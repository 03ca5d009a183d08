package dev.patchbay.e2e.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.time.Duration;

/** What these tests do again and again, wherever Patchbay lies. */
final class Jobs {
  /** A build may have libraries to download. */
  static final Duration BUILD_LIMIT = Duration.ofMinutes(8);

  private Jobs() {}

  /** The main job: a client's call over HTTP reaches a stdio server, and nothing warns. */
  static void relayACall(Sandbox sandbox, Launch launch) {
    Config config = Config.of(sandbox.mock("notes").tools("whoami").start());
    Patchbay patchbay = launch.config(config.toString()).serve();

    assertThat(patchbay.connect(Era.MODERN).callTool("notes__whoami").toolText())
        .isEqualTo("notes");

    patchbay.process().handle().destroy();
    Child.Exit exit = patchbay.process().finish();
    assertThat(exit.code()).isZero();
    assertThat(exit.stdout()).isEmpty();
    assertThat(exit.stderr()).doesNotContainPattern("(?i)warn|error");
  }

  /** Runs a program that must succeed, and gives its stdout. */
  static String succeed(Sandbox sandbox, ProcessBuilder program) {
    Child.Exit exit = sandbox.start(program).finish(BUILD_LIMIT);
    assertThat(exit.code()).as("%s", exit).isZero();
    return exit.stdout().strip();
  }
}
