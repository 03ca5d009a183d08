package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A client that stops reading or writing hurts only itself. */
@Tag("node")
class StalledClientTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** Well over what the system's socket buffers hold. */
  private static final int IMAGE_BYTES = 12_000_000;

  private static final int ANSWER_BYTES = IMAGE_BYTES / 3 * 4;

  private static Mock server;
  private static LiveConfig live;

  @BeforeAll
  static void start() {
    server = sandbox.mock("mock").start();
    live = LiveConfig.start(sandbox.patchbay(Config.of(server)), Transport.HTTP);
  }

  @Test
  void aClientThatStopsReadingHoldsUpNobodyAndIsCutOff() throws IOException {
    live.save(Config.of(server));
    RawClient stalled = askForImage();
    stalled.readHead();

    live.gateway().connect(MODERN).callTool("mock__whoami").result();

    live.saveAndAwait(
        Config.of(server).limit("stalledClientSeconds", 0.2).toString(), "stalledClientSeconds");
    assertThat(stalled.readToEnd(Duration.ZERO)).isLessThan(ANSWER_BYTES);
  }

  @Test
  void eventsThatAreNotReadCannotOutgrowTheBufferedBytes() throws IOException {
    live.save(Config.of(server).limit("maxBufferedBytes", 1_000_000));
    Request flood = toolCall("mock__sleep", "ms", 0, "steps", 160, "label", "x".repeat(100_000));

    RawClient stalled =
        sandbox.own(RawClient.posting(live.gateway(), flood.meta("progressToken", 1)));

    live.gateway().process().awaitStderr("Cut off.*maxBufferedBytes");
    assertThat(stalled.readToEnd(Duration.ZERO)).isLessThan(160 * 100_000);
    live.gateway().connect(MODERN).callTool("mock__whoami").result();
  }

  @Test
  void aClientThatReadsSlowlyGetsItsWholeAnswer() throws IOException {
    live.save(Config.of(server).limit("stalledClientSeconds", 1.5));

    assertThat(askForImage().readToEnd(Duration.ofMillis(15))).isGreaterThan(ANSWER_BYTES);
  }

  @Test
  void anUploadThatStopsIsCutOffAndItsBytesAreFreed() throws IOException {
    live.save(
        Config.of(server).limit("stalledClientSeconds", 1).limit("maxBufferedBytes", 1_000_000));
    String large = " ".repeat(600_000);

    RawClient stalled =
        sandbox.own(new RawClient(live.gateway(), "Content-Length: 700000")).write(large);

    stalled.readToEnd(Duration.ZERO);
    live.gateway().connect(MODERN).callTool("mock__whoami", "padding", large).result();
  }

  private static RawClient askForImage() throws IOException {
    return sandbox.own(
        RawClient.posting(live.gateway(), toolCall("mock__big", "bytes", IMAGE_BYTES)));
  }
}
