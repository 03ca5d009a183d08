package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Transport;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever ends a server also ends all that it started, and nothing else. */
@Tag("node")
class OrphanTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  enum Ending {
    REMOVAL,
    EOF,
    SIGTERM,
    SIGKILL
  }

  @ParameterizedTest
  @EnumSource
  void noDescendantIsLeftAndAnUnrelatedProcessIsSpared(Ending ending) {
    Mock unrelated = sandbox.mock("unrelated").kind(ServerKind.LEGACY_HTTP).start();
    Mock stubborn = sandbox.mock("stubborn").option("stubborn", true).start();
    Mock polite = sandbox.mock("polite").start();
    LiveConfig live = start(stubborn, polite);
    Client client = live.gateway().connect(LEGACY);
    for (Mock server : List.of(stubborn, polite)) {
      String spawn = server.name() + "__spawn";
      client.callTool(spawn).result();
      client.callTool(spawn, "stubborn", true).result();
      client.callTool(spawn, "stubborn", true, "detached", true).result();
      assertThat(server.processes()).hasSize(4);
    }

    end(live, ending);

    Mocks.awaitNoProcesses(stubborn);
    Mocks.awaitNoProcesses(polite);
    assertThat(unrelated.processes()).hasSize(1);
  }

  /**
   * The Python SDK starts servers in this way, so a server that wraps another leaves such a one.
   */
  @ParameterizedTest
  @EnumSource(names = {"REMOVAL", "SIGTERM"})
  void aGrandchildWithItsOwnSessionAndEnvironmentEndsToo(Ending ending) {
    Mock server = sandbox.mock("wrapper").start();
    LiveConfig live = start(server);
    live.gateway()
        .connect(LEGACY)
        .callTool("wrapper__spawn", "detached", true, "bare", true)
        .result();

    end(live, ending);

    Mocks.awaitNoProcesses(server);
  }

  @ParameterizedTest
  @EnumSource(names = {"REMOVAL", "SIGKILL"})
  void aServerThatIsStillStartingEndsToo(Ending ending) {
    Mock server = sandbox.mock("starting").gated().option("grandchild", true).start();
    LiveConfig live = LiveConfig.start(sandbox.patchbay(Config.of(server)), Transport.HTTP);
    server.journal().await("grandchild", event -> true);

    end(live, ending);

    Mocks.awaitNoProcesses(server);
  }

  @Test
  void aKilledGatewayLeavesNothingOfItsOwnAndSparesAnotherGatewaysServers() {
    Mock server = sandbox.mock("mock").start();
    Client survivor = start(server).gateway().connect(LEGACY);
    survivor.callTool("mock__spawn", "detached", true).result();
    List<ProcessHandle> spared = server.processes();
    LiveConfig killed = start(server);
    killed.gateway().connect(LEGACY).callTool("mock__whoami").result();
    List<ProcessHandle> doomed = killed.gateway().process().handle().descendants().toList();

    end(killed, Ending.SIGKILL);

    // One that has ended, but that nobody has waited for yet, has no command.
    Wait.eventually(() -> assertThat(doomed).allMatch(it -> it.info().command().isEmpty()));
    assertThat(server.processes()).containsExactlyElementsOf(spared);
  }

  private static LiveConfig start(Mock... servers) {
    Config config = new Config();
    for (Mock server : servers) {
      config.server(server.name(), Mocks.unruly(server));
    }
    return LiveConfig.start(sandbox.patchbay(config), Transport.STDIO);
  }

  private static void end(LiveConfig live, Ending ending) {
    Child gateway = live.gateway().process();
    switch (ending) {
      case REMOVAL -> live.save(new Config());
      case EOF -> gateway.finish();
      case SIGTERM -> gateway.handle().destroy();
      case SIGKILL -> gateway.handle().destroyForcibly();
    }
  }
}
