package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.SseWire;
import dev.patchbay.testing.Transport;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Messages that are too large or too deep cost one call, and never the connection. */
@Tag("node")
class MessageLimitTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final int LIMIT = 1_000_000;
  private static final String TOO_MUCH = "x".repeat(LIMIT + 100_000);

  private static final Map<ServerKind, Mock> servers = new EnumMap<>(ServerKind.class);
  private static final Map<Transport, Client> clients = new EnumMap<>(Transport.class);
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Config config =
        new Config().server(sandbox.mock("mock").start()).limit("maxMessageBytes", LIMIT);
    clients.put(Transport.STDIO, sandbox.patchbay(config).stdio().connect(LEGACY));
    for (ServerKind kind : ServerKind.values()) {
      servers.put(kind, sandbox.mock(kind.name()).kind(kind).start());
      config.server(servers.get(kind));
    }
    gateway = sandbox.patchbay(config).serve();
    clients.put(Transport.HTTP, gateway.connect(LEGACY));
  }

  @ParameterizedTest
  @EnumSource
  void aResultPastTheLimitFailsOnlyItsOwnCall(ServerKind kind) {
    Client client = clients.get(Transport.HTTP);
    Mocks.Held other = Mocks.hold(client, servers.get(kind));

    Message reply = client.callTool(kind + "__big", "bytes", LIMIT);

    assertThat(reply.errorMessage()).contains(kind.name(), String.valueOf(LIMIT));
    other.releaseBy(client);
    JsonNode image = client.callTool(kind + "__big", "bytes", 747_000).result();
    assertThat(image.at("/content/0/data").asText().length()).isEqualTo(996_000);
  }

  @ParameterizedTest
  @EnumSource
  void aResultThatIsTooDeepFailsItsCallAndSaysWhy(ServerKind kind) {
    String result = "{\"content\":[],\"deep\":" + nested(1000) + "}";

    Message reply = clients.get(Transport.HTTP).callTool(kind + "__raw", "result", result);

    assertThat(reply.errorMessage()).contains(kind.name(), "1000");
  }

  @ParameterizedTest
  @EnumSource
  void aRequestPastTheLimitIsRefusedAndTheSessionSurvives(Transport transport) {
    Client client = clients.get(transport);

    Call call = client.start(toolCall("mock__echo", "text", TOO_MUCH));

    assertThat(call.reply().errorMessage()).contains(String.valueOf(LIMIT));
    if (transport == Transport.HTTP) {
      assertThat(call.exchange().status()).isEqualTo(413);
    }
    assertThat(client.callTool("mock__whoami").toolText()).isEqualTo("mock");
  }

  @ParameterizedTest
  @EnumSource
  void theLimitIsExact(Transport transport) {
    Client client = clients.get(transport);

    client.start(Request.of("ping"), text -> padded(text, LIMIT)).reply().result();
    client.start(Request.of("ping"), text -> padded(text, LIMIT + 1)).reply().error();
  }

  @Test
  void aBodyOfUnstatedLengthIsHeldToTheLimit() throws IOException {
    RawClient client = sandbox.own(new RawClient(gateway, "Transfer-Encoding: chunked"));

    client.write(Integer.toHexString(LIMIT + 1) + "\r\n" + " ".repeat(LIMIT + 1));

    assertThat(client.readHead()).startsWith("HTTP/1.1 413");
  }

  @Test
  void anHttpSseClientIsHeldToTheLimitAndKeepsItsStream() {
    Exchange stream = gateway.http("/sse").send("GET");
    String endpoint = SseWire.endpointOf(stream);

    Exchange refused = gateway.http(endpoint).post(toolCall("mock__echo", "text", TOO_MUCH).id(1));

    assertThat(refused.status()).isEqualTo(413);
    gateway.http(endpoint).post(Request.of("ping").id(2));
    assertThat(stream.reply().id().asInt()).isEqualTo(2);
  }

  @Test
  void theDefaultLimitIs64MiB() {
    int limit = 64 * 1024 * 1024;
    Http request = sandbox.patchbay().serve().http();

    Exchange refused = request.header("Content-Length", String.valueOf(limit + 1)).send("POST");

    assertThat(refused.status()).isEqualTo(413);
    assertThat(refused.reply().errorMessage()).contains(String.valueOf(limit));
  }

  @Test
  void aBurstOfLargeCallsIsNotMistakenForAServerThatStoppedReading() {
    Client client = clients.get(Transport.STDIO);
    Request large = toolCall("mock__whoami", "padding", "x".repeat(LIMIT - 1000));

    List<Call> calls = Stream.generate(() -> client.start(large)).limit(20).toList();

    assertThat(calls).allSatisfy(call -> call.reply().result());
  }

  @ParameterizedTest
  @EnumSource
  void aRequestMayNestAThousandLevelsAndNoMore(Transport transport) {
    Client client = clients.get(transport);

    client.sendRaw(callOfDepth(1000)).result();
    Message refusal = client.sendRaw(callOfDepth(1001));

    assertThat(refusal.errorMessage()).contains("1000");
    client.request("ping").result();
  }

  /** With no id, the client could not tell which call was refused, and would wait for ever. */
  @Test
  void onStdioTheRefusalOfADeepRequestCarriesItsId() {
    assertThat(clients.get(Transport.STDIO).sendRaw(callOfDepth(1001)).id().asText())
        .isEqualTo("deep");
  }

  @Test
  void headersMayTakeEightKibibytes() {
    Request ping = Request.of("ping").id(1);

    Exchange taken = gateway.http().header("X-Padding", "x".repeat(7900)).post(ping);
    Exchange refused = gateway.http().header("X-Padding", "x".repeat(8200)).post(ping);

    assertThat(taken.status()).isEqualTo(200);
    assertThat(refused.status()).isEqualTo(431);
    assertThat(refused.reply().errorMessage()).contains("8192");
  }

  private static String padded(String message, int length) {
    return "{" + " ".repeat(length - message.length()) + message.substring(1);
  }

  /** The message, its params and their arguments are the first three levels. */
  private static String callOfDepth(int levels) {
    return toolCall("mock__whoami", "value", "NESTED")
        .id("deep")
        .toString()
        .replace("\"NESTED\"", nested(levels - 3));
  }

  private static String nested(int levels) {
    return "[".repeat(levels) + "]".repeat(levels);
  }
}
