package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A local server that dies. */
@Tag("node")
class CrashTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String SECRET = "CANARY123";

  private static Mock legacy;
  private static Mock modern;
  private static Mock parent;
  private static Mock hopeless;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    legacy = sandbox.mock("legacy").start();
    modern = sandbox.mock("modern").era(MODERN).start();
    parent = sandbox.mock("parent").start();
    hopeless = sandbox.mock("hopeless").start();
    Config config =
        Config.of(
                hopeless,
                sandbox.mock("bystander").start(),
                sandbox.mock("chatty").start(),
                sandbox.mock("flaky").start())
            .server(legacy, "env", object("API_KEY", SECRET))
            .server(modern, "env", object("API_KEY", SECRET))
            .server("parent", Mocks.unruly(parent))
            .server("mute", Mocks.unruly(sandbox.mock("mute").start()));
    gateway = sandbox.patchbay(config).serve();
  }

  @ParameterizedTest
  @EnumSource
  void callsInFlightFailWithTheCauseAndTheNextCallRestartsTheServer(Era era) {
    Mock server = era == LEGACY ? legacy : modern;
    Client client = gateway.connect(LEGACY);
    Mocks.Held other = Mocks.hold(gateway.connect(MODERN), server);

    Message own =
        client.callTool(server.name() + "__crash", "code", 42, "stderr", "bad key " + SECRET);

    assertThat(List.of(own.errorMessage(), other.call().reply().errorMessage()))
        .allSatisfy(
            error ->
                assertThat(error).contains(server.name(), "42", "bad key").doesNotContain(SECRET));
    assertThat(client.callTool(server.name() + "__count").toolText()).isEqualTo("1");
    assertThat(other.timesReceived()).isOne();
    assertThat(server.processes()).hasSize(1);
  }

  @Test
  void onlyTheTailOfStderrIsQuoted() {
    String stderr = "first words\n" + "chatter\n".repeat(2000) + "last words";

    Message reply = gateway.connect(MODERN).callTool("chatty__crash", "stderr", stderr);

    assertThat(reply.errorMessage()).endsWith("last words").doesNotContain("first words");
  }

  @Test
  void aServerThatWorksBetweenCrashesIsRestartedEveryTimeAndOthersAreUntouched() {
    Client client = gateway.connect(LEGACY);
    JsonNode bystander = client.callTool("bystander__process").toolJson();

    for (int crash = 0; crash < 4; crash++) {
      client.callTool("flaky__crash").error();
      assertThat(client.callTool("flaky__whoami").toolText()).isEqualTo("flaky");
    }

    assertThat(client.callTool("bystander__process").toolJson()).isEqualTo(bystander);
  }

  @Test
  void aCrashIsNoticedThoughAGrandchildHoldsThePipesAndThatGrandchildEnds() {
    Client client = gateway.connect(LEGACY);
    client.callTool("parent__spawn", "sharesPipes", true).result();
    List<ProcessHandle> family = parent.processes();

    assertThat(client.callTool("parent__crash", "code", 7).errorMessage()).contains("parent", "7");

    Wait.eventually(() -> assertThat(parent.processes()).doesNotContainAnyElementsOf(family));
  }

  @Test
  void aServerThatClosesItsStdoutIsReplaced() {
    Client client = gateway.connect(LEGACY);

    assertThat(client.callTool("mute__close_stdout").errorMessage()).contains("mute");

    assertThat(client.callTool("mute__whoami").toolText()).isEqualTo("mute");
  }

  @Test
  void aServerThatKeepsFailingFailsFastUntilItWorksAgain() {
    Client client = gateway.connect(LEGACY);
    client.callTool("hopeless__whoami").result();
    hopeless.setOption("failOnStart", "no database");
    client.callTool("hopeless__crash").error();
    int startsBefore = Mocks.starts(hopeless);

    for (int call = 0; call < 30; call++) {
      assertThat(client.callTool("hopeless__whoami").errorMessage())
          .contains("hopeless", "no database");
    }

    assertThat(Mocks.starts(hopeless) - startsBefore).isBetween(1, 10);
    hopeless.setOption("failOnStart", "");
    Wait.eventually(() -> client.callTool("hopeless__whoami").result());
  }
}
