package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.ClientKind;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What happens to calls when the gateway is asked to stop. */
@Tag("node")
class ShutdownTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** More than a pipe or socket takes at once, so that an early exit would cut it short. */
  private static final int ANSWER_BYTES = 8_000_000;

  @ParameterizedTest
  @EnumSource
  void callsInFlightFinishWhileNewOnesAreRefused(ClientKind kind) {
    Mock server = sandbox.mock("mock").start();
    Path done = sandbox.newFolder().resolve("done");
    Patchbay gateway =
        sandbox.patchbay(new Config().server("mock", Mocks.unruly(server))).start(kind.transport());
    Client client = gateway.connect(kind.era()).listen();
    Call call =
        client.start(
            toolCall("mock__await_file", "path", done.toString(), "answerBytes", ANSWER_BYTES));
    server.journal().awaitMessageContaining("answerBytes");

    gateway.process().handle().destroy();
    Wait.eventually(
        () -> assertThat(client.callTool("mock__echo").errorMessage()).contains("shutting down"));
    Sandbox.write(done, "");

    assertThat(call.reply().toolText().length()).isEqualTo(ANSWER_BYTES);
    Wait.until("the gateway's exit", () -> !gateway.process().handle().isAlive());
    assertThat(gateway.process().finish().code()).isZero();
    assertThat(server.processes()).isEmpty();
  }

  @Test
  void anAnswerThatIsStillBeingReadArrivesWhole() throws IOException {
    Patchbay gateway = sandbox.patchbay(Config.of(sandbox.mock("mock").start())).serve();
    Request image = toolCall("mock__big", "bytes", ANSWER_BYTES);
    RawClient reader = sandbox.own(RawClient.posting(gateway, image));
    reader.readHead();

    gateway.process().handle().destroy();

    assertThat(reader.readToEnd(Duration.ofMillis(3))).isGreaterThan(ANSWER_BYTES / 3 * 4);
  }

  @Test
  void aCallThatNeverEndsIsFailedAndARemoteSessionIsClosed() {
    Mock server = sandbox.mock("mock").kind(ServerKind.LEGACY_HTTP).start();
    Patchbay gateway = sandbox.patchbay(Config.of(server)).serve();
    Mocks.Held endless = Mocks.hold(gateway.connect(LEGACY), server);

    gateway.process().handle().destroy();

    assertThat(endless.call().reply().errorMessage()).contains("mock");
    assertThat(gateway.process().finish().code()).isZero();
    assertThat(server.journal().events("request"))
        .extracting(Journal.Event::httpMethod)
        .contains("DELETE");
  }
}
