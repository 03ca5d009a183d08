package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Quiet streams get comments, so that nothing between the two ends takes them for dead. */
@Tag("node")
class HeartbeatTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock server;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    server = sandbox.mock("mock").start();
    gateway = sandbox.patchbay(Config.of(server).limit("heartbeatSeconds", 0.2)).serve();
  }

  @Test
  void everyKindOfIdleStreamGetsThem() {
    Request listen =
        Request.of("subscriptions/listen", "notifications", object("toolsListChanged", true));

    List.of(
            gateway.connect(LEGACY).http("GET"),
            gateway.http("/sse").send("GET"),
            gateway.connect(MODERN).start(listen).exchange())
        .forEach(HeartbeatTest::awaitHeartbeats);
  }

  @ParameterizedTest
  @EnumSource
  void aSilentCallGetsThemAndThenItsAnswer(Era era) {
    Client client = gateway.connect(era);
    Mocks.Held silent = Mocks.hold(client, server);

    awaitHeartbeats(silent.call().exchange());

    silent.releaseBy(client);
  }

  @Test
  void aClientThatAcceptsOnlyJsonGetsNone() {
    Client client = gateway.connect(LEGACY);
    Mocks.Held plain =
        Mocks.hold(gateway.connect(LEGACY).header("Accept", "application/json"), server);

    awaitHeartbeats(client.http("GET"));

    plain.releaseBy(client);
    assertThat(plain.call().exchange().header("Content-Type")).startsWith("application/json");
  }

  private static void awaitHeartbeats(Exchange stream) {
    assertThat(stream.header("Content-Type")).startsWith("text/event-stream");
    Wait.until(
        "heartbeats",
        () -> stream.lines().stream().filter(line -> line.startsWith(":")).count() >= 4);
  }
}
