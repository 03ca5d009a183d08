package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How long a server may take. */
@Tag("node")
class TimeoutTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock hasty;
  private static Mock remote;
  private static Mock patient;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    hasty = sandbox.mock("hasty").start();
    remote = sandbox.mock("remote").kind(ServerKind.MODERN_HTTP).start();
    patient = sandbox.mock("patient").start();
    Config config =
        Config.of(patient)
            .server(hasty, "timeoutSeconds", 2)
            .server(remote, "timeoutSeconds", 2)
            .server(sandbox.mock("capped").start(), "timeoutSeconds", 2, "maxTimeoutSeconds", 3);
    gateway = sandbox.patchbay(config).serve();
  }

  @Test
  void aSilentCallTimesOutByItsOwnServersLimitAndThatServerIsTold() {
    Client client = gateway.connect(LEGACY);
    Mocks.Held unhurried = Mocks.hold(client, patient);
    Mocks.Held local = Mocks.hold(client, hasty);
    Mocks.Held distant = Mocks.hold(client, remote);
    JsonNode idAtServer = hasty.journal().last("tools/call").message().id();

    assertThat(local.call().reply().errorMessage()).contains("hasty", "timeoutSeconds");
    assertThat(distant.call().reply().errorMessage()).contains("remote", "timeoutSeconds");

    hasty
        .journal()
        .await("message", event -> event.message().params().path("requestId").equals(idAtServer));
    remote.journal().await("disconnect", event -> event.text().contains(distant.key()));
    unhurried.releaseBy(client);
    assertThat(client.callTool("hasty__release", "key", local.key()).toolText())
        .isEqualTo("released");
    assertThat(Mocks.starts(hasty)).isOne();
  }

  @Test
  void progressExtendsTheTimeoutAndReachesOnlyItsOwnClient() {
    Map<Era, Call> calls = new EnumMap<>(Era.class);
    for (Era era : Era.values()) {
      Request request = toolCall("hasty__sleep", "ms", 4000, "steps", 10, "label", era.name());
      calls.put(era, gateway.connect(era).start(request.meta("progressToken", "p")));
    }

    calls.forEach(
        (era, call) -> {
          assertThat(call.reply().toolText()).isEqualTo(era.name());
          assertThat(call.exchange().inbox().withMethod("notifications/progress"))
              .extracting(progress -> progress.params().path("message").asText())
              .hasSize(10)
              .containsOnly(era.name());
        });
  }

  @Test
  void theCeilingHoldsWhateverTheProgress() {
    Request endless =
        toolCall("capped__sleep", "ms", 600_000, "steps", 6000).meta("progressToken", "p");

    Message reply = gateway.connect(MODERN).request(endless);

    assertThat(reply.errorMessage()).contains("capped", "maxTimeoutSeconds");
  }

  @Test
  void aServerThatNeverFinishesStartingIsGivenUpAndEnded() {
    Mock stuck = sandbox.mock("stuck").gated().start();
    Config config = new Config().server(stuck, "startTimeoutSeconds", 1);

    Child.Exit exit = sandbox.patchbay(config).run("doctor");

    assertThat(exit.code()).isOne();
    assertThat(exit.stdout()).contains("stuck", "startTimeoutSeconds");
    Mocks.awaitNoProcesses(stuck);
  }
}
