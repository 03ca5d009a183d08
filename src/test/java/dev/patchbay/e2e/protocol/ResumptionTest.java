package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.e2e.protocol.Servers.hold;
import static dev.patchbay.e2e.protocol.Servers.toolCalls;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Request.toolCall;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** A legacy server's stream that breaks off is resumed, with nothing lost and nothing repeated. */
@Tag("node")
class ResumptionTest {
  /** How the mock of each name breaks off its streams after every event. */
  private static final List<String> INTERRUPTIONS = List.of("end", "drop", "mid-event");

  private static final Map<String, Mock> servers = new HashMap<>();

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Config config = new Config();
    for (String way : INTERRUPTIONS) {
      servers.put(
          way,
          sandbox
              .mock(way)
              .option("transport", "resumable")
              .option("interrupt", way)
              .templates("mock://" + way + "/{name}")
              .start());
      config.server(servers.get(way), "timeoutSeconds", 10);
    }
    gateway = sandbox.patchbay(config).serve();
  }

  @ParameterizedTest
  @FieldSource("INTERRUPTIONS")
  void aCallsStreamIsResumedAndTheCallIsNotSentAgain(String server) {
    Client client = gateway.connect(MODERN);

    Message reply =
        client.request(
            toolCall(server + "__sleep", "ms", 0, "steps", 5).meta("progressToken", "p"));

    assertThat(reply.toolText()).isEqualTo("slept");
    assertThat(client.inbox().withMethod("notifications/progress"))
        .extracting(got -> got.params().path("progress").asInt())
        .containsExactly(1, 2, 3, 4, 5);
    assertThat(toolCalls(servers.get(server), "sleep")).hasSize(1);
  }

  @ParameterizedTest
  @FieldSource("INTERRUPTIONS")
  void aQuestionOnAResumedStreamStillBelongsToItsCall(String server) {
    hold(gateway.connect(LEGACY), toolCall(server + "__hold", "key", "never"));
    Client client = answeringAs("Ada", gateway.client(LEGACY)).connect();

    assertThat(client.callTool(server + "__elicit").toolJson()).isEqualTo(named("Ada"));
  }

  @ParameterizedTest
  @FieldSource("INTERRUPTIONS")
  void theSharedStreamIsResumed(String server) {
    List<String> uris =
        Stream.of("a", "b", "c").map(name -> "mock://" + server + "/" + name).toList();
    Client client = gateway.connect(MODERN);
    Listener listener = uris.stream().map(uri -> Listener.subscribe(client, uri)).toList().get(0);

    uris.forEach(uri -> client.callTool(server + "__touch", "uri", uri).result());

    eventually(() -> assertThat(listener.updates()).containsExactlyInAnyOrderElementsOf(uris));
  }
}
