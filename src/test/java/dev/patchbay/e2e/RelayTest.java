package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static dev.patchbay.testing.Request.toolCall;
import static dev.patchbay.testing.Wait.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.ClientKind;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Pairings;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.Base64;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Ordinary calls, from every kind of client to every kind of server. */
@Tag("node")
class RelayTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** What a relay that parsed and rewrote the message would change. */
  private static final String FRAGILE =
      "{\"z\":9007199254740993,\"a\":1.10,\"e\":1E+2,\"s\":\"\\u00e9\\/é😀\",\"id\":0,\"name\":null}";

  private static Pairings pairings;

  @BeforeAll
  static void start() {
    pairings =
        new Pairings(
            sandbox,
            (server, kind) -> server.prompts("greet").resources("mock://" + kind + "/notes"),
            client -> client);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void toolsPromptsResourcesAndCompletionsReachTheirServer(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);
    String uri = "mock://" + server + "/notes";
    Request completion =
        Request.of("completion/complete")
            .param("ref", object("type", "ref/prompt", "name", server + "__greet"))
            .param("argument", object("name", "who", "value", "A"));

    assertThat(client.callTool(server + "__whoami").toolText()).isEqualTo(server.name());
    assertThat(client.getPrompt(server + "__greet").promptText()).isEqualTo(server + ":greet");
    assertThat(client.readResource(uri).resourceText()).isEqualTo(server + ":" + uri);
    assertThat(client.request(completion).result().at("/completion/values/0").asText())
        .isEqualTo(server + ":greet:A");
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void argumentsArriveByteForByte(ClientKind kind, ServerKind server) {
    Request call = toolCall(server + "__echo", "value", "HERE").param("future", "kept");

    pairings.client(kind).start(call, text -> text.replace("\"HERE\"", FRAGILE)).reply().result();

    assertThat(lastCallTo(server).text()).contains(FRAGILE, "\"future\":\"kept\"");
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void resultsArriveByteForByte(ClientKind kind, ServerKind server) {
    String fields = "\"content\":[],\"structuredContent\":" + FRAGILE + ",\"future\":[1.0]";

    assertThat(callForRawResult(kind, server, fields).text()).contains(fields);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void customMetaReachesTheServer(ClientKind kind, ServerKind server) {
    pairings
        .client(kind)
        .request(toolCall(server + "__echo").meta("com.example/tag", "t"))
        .result();

    assertThat(lastCallTo(server).message().params().at("/_meta/com.example~1tag").asText())
        .isEqualTo("t");
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void errorsKeepTheirCodeMessageAndData(ClientKind kind, ServerKind server) {
    JsonNode error = json("{'code':4711,'message':'out of paper','data':{'tray':2}}");

    Message reply =
        pairings.client(kind).request("tools/call", "name", server + "__error", "arguments", error);

    assertThat(reply.error()).isEqualTo(error);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void resultsTakeTheShapeOfTheClientsEra(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);

    JsonNode called = client.callTool(server + "__echo").result();
    JsonNode read = client.readResource("mock://" + server + "/notes").result();

    if (kind.era() == MODERN) {
      assertThat(called.path("resultType").asText()).isEqualTo("complete");
      assertThat(read.path("resultType").asText()).isEqualTo("complete");
      assertThat(read.path("ttlMs").isIntegralNumber()).isTrue();
      assertThat(read.path("cacheScope").asText()).isEqualTo("private");
    } else if (server.era() == LEGACY) {
      assertThat(called.fieldNames()).toIterable().containsExactly("content");
      assertThat(read.fieldNames()).toIterable().containsExactly("contents");
    }
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void requestsTakeTheShapeOfTheServersEra(ClientKind kind, ServerKind server) {
    pairings.client(kind).callTool(server + "__echo").result();

    JsonNode meta = lastCallTo(server).message().params().path("_meta");
    assertThat(meta.path(META_PREFIX + "protocolVersion").textValue())
        .isEqualTo(server.era() == MODERN ? MODERN.version() : null);
    assertThat(meta.has(META_PREFIX + "clientCapabilities")).isEqualTo(server.era() == MODERN);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void progressArrivesDuringTheCallUnderTheClientsToken(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);
    String key = "progress of " + kind + " at " + server + ".";

    Call call = client.start(toolCall(server + "__hold", "key", key).meta("progressToken", key));
    Message progress = client.inbox().await("progress", got -> got.text().contains(key));
    client.callTool(server + "__release", "key", key);

    assertThat(progress.method()).isEqualTo("notifications/progress");
    assertThat(progress.params())
        .isEqualTo(object("progressToken", key, "progress", 1, "total", 2, "message", key));
    assertThat(call.reply().toolText()).isEqualTo(key);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void cancellingTellsTheServerAndDiscardsALateResult(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);
    Journal journal = pairings.server(server).journal();
    String key = "cancelled by " + kind;
    Call call = client.start(toolCall(server + "__hold", "key", key));
    JsonNode idAtServer = journal.awaitMessageContaining(key).message().id();
    int cancelledBefore = journal.received("notifications/cancelled").size();

    call.cancel();

    if (server.era() == MODERN && server.type().equals("http")) {
      journal.await("disconnect", event -> event.text().contains(key));
    } else {
      eventually(
          () ->
              assertThat(journal.received("notifications/cancelled")).hasSize(cancelledBefore + 1));
      assertThat(journal.last("notifications/cancelled").message().params().get("requestId"))
          .isEqualTo(idAtServer);
    }
    client.callTool(server + "__release", "key", key).result();
    assertThat(client.inbox().all()).noneMatch(got -> got.id().equals(call.id()));
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void largeResultsArriveIntact(ClientKind kind, ServerKind server) {
    int repeats = 3_500_000 / "patchbay".length();

    Message reply = pairings.client(kind).callTool(server + "__big", "bytes", 3_500_000);

    byte[] image = Base64.getDecoder().decode(reply.result().at("/content/0/data").asText());
    assertThat(new String(image, UTF_8).equals("patchbay".repeat(repeats))).as("intact").isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_STDIO", "LEGACY_SSE", "MODERN_HTTP"})
  void prettyPrintedRequestsAreUnderstood(ServerKind server) {
    Request call = toolCall(server + "__echo", "text", "two\nlines");

    Call sent =
        pairings
            .client(ClientKind.LEGACY_HTTP)
            .start(call, text -> Json.parse(text).toPrettyString().replace("\n", "\r\n"));

    assertThat(sent.reply().toolText()).isEqualTo("two\nlines");
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_HTTP", "LEGACY_SSE", "LEGACY_WEBSOCKET", "MODERN_HTTP_STREAMING"})
  void prettyPrintedResultsLeaveAsOneLineOnStdio(ServerKind server) {
    Message reply = callForRawResult(ClientKind.LEGACY_STDIO, server, "\n  \"content\": [\n  ]\n");

    assertThat(reply.result().get("content")).isEqualTo(json("[]"));
  }

  private static Message callForRawResult(ClientKind kind, ServerKind server, String fields) {
    String resultType = server.era() == MODERN ? "\"resultType\":\"complete\"," : "";
    return pairings
        .client(kind)
        .callTool(server + "__raw", "result", "{" + resultType + fields + "}");
  }

  private static Journal.Event lastCallTo(ServerKind server) {
    return pairings.server(server).journal().last("tools/call");
  }
}
