package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ROOTS;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Servers.ofEveryKind;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Over HTTP, a server that is isolated works within the roots of its own session. */
@Tag("node")
class RootsTest {
  private static final String CHANGED = "notifications/roots/list_changed";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock shared;
  private static Mock isolated;
  private static Patchbay gateway;
  private static Client ada;
  private static Client bob;

  @BeforeAll
  static void start() {
    shared = sandbox.mock("shared").start();
    isolated = sandbox.mock("isolated").option("extras", List.of("untimely")).start();
    Config config = ofEveryKind(sandbox, "isolation", "session");
    gateway =
        sandbox.patchbay(config.server(shared).server(isolated, "isolation", "session")).serve();
    ada = answeringAs("Ada", gateway.client(LEGACY)).connect();
    bob = answeringAs("Bob", gateway.sseClient()).connect();
  }

  @ParameterizedTest
  @EnumSource(ServerKind.class)
  void eachSessionGivesItsOwnRoots(ServerKind server) {
    Call first = ada.start(toolCall(server + "__roots"));
    Call second = bob.start(toolCall(server + "__roots"));

    assertThat(first.reply().toolJson()).isEqualTo(Questions.rootsOf("Ada"));
    assertThat(second.reply().toolJson()).isEqualTo(Questions.rootsOf("Bob"));
  }

  @Test
  void aChangeOfRootsIsToldOnlyToTheSessionsOwnServers() {
    Runnable callAll =
        () -> {
          ada.callTool("shared__echo").result();
          ada.callTool("isolated__echo").result();
          bob.callTool("isolated__echo").result();
        };
    callAll.run();

    ada.sendNotification(CHANGED);
    callAll.run();

    assertThat(isolated.journal().received(CHANGED)).hasSize(1);
    assertThat(shared.journal().received(CHANGED)).isEmpty();
  }

  @Test
  void aServerCanAskForItsSessionsRootsOutsideAnyCall() {
    ada.listen().callTool("isolated__ask_afterwards", "method", ROOTS).result();

    Journal.Event answer =
        isolated
            .journal()
            .await("message", got -> got.message().id().asText().equals("afterwards"));

    assertThat(answer.message().result()).isEqualTo(Questions.rootsOf("Ada"));
  }

  @Test
  void aCallerWithNoSessionCannotUseAnIsolatedServer() {
    Message reply = answeringAs("Cy", gateway.client(MODERN)).callTool("isolated__roots");

    assertThat(reply.errorMessage()).contains("isolated", "session");
  }
}
