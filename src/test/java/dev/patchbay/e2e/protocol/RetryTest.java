package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Servers.toolCalls;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A call is sent a second time only if the first provably did not run, and never a third. */
@Tag("node")
class RetryTest {
  private static final Map<String, Mock> servers = new HashMap<>();

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;
  private static Client client;

  /** A test may kill its server, so those named after their kind serve one test each. */
  @BeforeAll
  static void start() {
    Map<String, ServerKind> kinds = new HashMap<>();
    Stream.of(ServerKind.values()).forEach(kind -> kinds.put(kind.name(), kind));
    Stream.of("legacy", "upgraded").forEach(name -> kinds.put(name, ServerKind.LEGACY_HTTP));
    Stream.of("modern", "downgraded").forEach(name -> kinds.put(name, ServerKind.MODERN_HTTP));
    kinds.forEach((name, kind) -> servers.put(name, sandbox.mock(name).kind(kind).start()));
    servers.put(
        "changing",
        sandbox
            .mock("changing")
            .kind(ServerKind.MODERN_HTTP)
            .option("capabilities", object("tools", object()))
            .option("ttlMs", 3_600_000)
            .start());
    gateway = sandbox.patchbay(Config.of(servers.values().toArray(Mock[]::new))).serve();
    client = gateway.connect(LEGACY);
  }

  @ParameterizedTest
  @EnumSource(ServerKind.class)
  void aCallThatItsServerDiedOnIsNotSentAgain(ServerKind kind) {
    Mock server = servers.get(kind.name());

    assertThat(client.callTool(kind + "__crash").errorMessage()).contains(kind.name());
    if (!kind.type().equals("stdio")) {
      server.stop();
      server.listen();
    }

    assertThat(client.callTool(kind + "__count").toolText()).isEqualTo("1");
    assertThat(toolCalls(server, "crash")).hasSize(1);
  }

  @Test
  void callsThatMeetAForgottenSessionShareOneHandshakeAndEachRunOnce() {
    Journal journal = servers.get("legacy").journal();
    client.callTool("legacy__forget_sessions").result();
    int handshakes = journal.received("initialize").size();

    List<Call> calls =
        Stream.generate(() -> client.start(toolCall("legacy__count"))).limit(5).toList();

    assertThat(calls)
        .extracting(call -> call.reply().toolText())
        .containsExactlyInAnyOrder("1", "2", "3", "4", "5");
    assertThat(journal.received("initialize")).hasSize(handshakes + 1);
  }

  @Test
  void aCallRefusedForItsHeadersIsSentAgainWithThoseOfTheNewSchema() {
    JsonNode schema =
        json("{'type':'object','properties':{'text':{'type':'string','x-mcp-header':'Text'}}}");
    client.callTool("changing__remove", "name", "echo").result();
    client
        .callTool("changing__add", "entry", object("name", "echo", "inputSchema", schema))
        .result();

    assertThat(client.callTool("changing__echo", "text", "mirrored").toolText())
        .isEqualTo("mirrored");
    assertThat(toolCalls(servers.get("changing"), "mirrored"))
        .extracting(call -> call.header("mcp-param-text"))
        .containsExactly(null, "mirrored");
  }

  @ParameterizedTest
  @CsvSource({"downgraded, legacy", "upgraded, modern"})
  void aServerThatComesBackInTheOtherEraIsReachedUnnoticed(String name, String era) {
    Mock server = servers.get(name);
    client.callTool(name + "__echo").result();

    server.stop();
    server.setOption("era", era);
    server.listen();

    assertThat(client.callTool(name + "__count").toolText()).isEqualTo("1");
  }

  /** In the legacy revisions -32020 and -32022 are a server's own codes, and prove nothing. */
  @ParameterizedTest
  @CsvSource({
    "modern, -32020, 2",
    "modern, -32022, 2",
    "modern, -32021, 1",
    "modern, -32603, 1",
    "legacy, -32020, 1",
    "legacy, -32022, 1",
    "legacy, -32001, 1"
  })
  void onlyAnErrorThatProvesTheCallDidNotRunEarnsOneRetry(String server, int code, int sent) {
    String label = "refused with " + code;

    client.callTool(server + "__error", "code", code, "message", label).error();

    assertThat(toolCalls(servers.get(server), label)).hasSize(sent);
  }
}
