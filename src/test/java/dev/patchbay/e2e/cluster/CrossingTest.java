package dev.patchbay.e2e.cluster;

import static dev.patchbay.e2e.cluster.Steps.ELICIT;
import static dev.patchbay.e2e.cluster.Steps.UPDATED;
import static dev.patchbay.e2e.cluster.Steps.callsWith;
import static dev.patchbay.e2e.cluster.Steps.logLevelsOf;
import static dev.patchbay.e2e.cluster.Steps.named;
import static dev.patchbay.e2e.cluster.Steps.pid;
import static dev.patchbay.e2e.cluster.Steps.statusOfPing;
import static dev.patchbay.e2e.cluster.Steps.updatesOf;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.e2e.api.ApiClient;
import dev.patchbay.e2e.notifications.Tools;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.SseWire;
import dev.patchbay.testing.Wait;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each step of a conversation may come to another of three nodes. */
@Tag("node")
@Tag("postgres")
class CrossingTest {
  private static final JsonNode TASKS = object(META_PREFIX + "tasks", object());

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock remote;
  private static Mock local;
  private static Mock own;
  private static Nodes nodes;

  @BeforeAll
  static void start() {
    remote =
        sandbox
            .mock("remote")
            .kind(ServerKind.LEGACY_HTTP_STREAMING)
            .resources("test://a", "test://b", "test://c")
            .start();
    local = sandbox.mock("local").option("extras", List.of("tasks")).start();
    Mock modern = sandbox.mock("modern").era(MODERN).option("extras", List.of("tasks")).start();
    own = sandbox.mock("own").resources("test://own").start();
    Config config =
        Config.of(remote, local, modern)
            .server(own, "isolation", "session")
            .set("builtinTools", List.of(Tools.SEND, "pluggedin_list_notifications"))
            .limit("callsPerMinute", 300);
    nodes = Nodes.start(sandbox, Postgres.shared().newDatabase(sandbox), config, 3);
    for (int node = 0; node < 3; node++) {
      Client client = nodes.client(node, MODERN);
      Wait.eventually(
          () ->
              assertThat(client.toolNames())
                  .contains("remote__echo", "local__echo", "modern__echo", "own__echo"));
    }
  }

  @Test
  void aSessionIsTheSameOnEveryNodeUntilOneEndsIt() {
    Client opener = nodes.client(0, LEGACY).capability("sampling", object()).connect();
    Exchange stream = nodes.at(1, opener).http("GET");
    assertThat(stream.status()).isEqualTo(200);
    nodes.at(1, opener).request("logging/setLevel", "level", "warning").result();

    assertThat(nodes.at(2, opener).callTool("modern__capabilities").toolJson())
        .isEqualTo(object("sampling", object()));
    assertThat(logLevelsOf(nodes.at(2, opener), "remote")).containsExactly("error");
    assertThat(logLevelsOf(opener, "remote")).containsExactly("error");

    assertThat(nodes.at(2, opener).http("DELETE").status()).isEqualTo(200);
    for (int node = 0; node < 3; node++) {
      assertThat(statusOfPing(nodes.at(node, opener))).isEqualTo(404);
    }
    assertThat(stream.body()).doesNotContain("error");
  }

  @Test
  void aNodeThatNeverSawASessionKnowsThatItEnded() {
    Client opener = session();

    opener.http("DELETE").body();

    assertThat(statusOfPing(nodes.at(1, opener))).isEqualTo(404);
  }

  @Test
  void aStreamGetsEachNotificationOnceWhereverItMoves() {
    Client opener = session();
    opener.request("resources/subscribe", "uri", "test://a").result();
    Exchange first = nodes.at(1, opener).http("GET");
    assertThat(first.status()).isEqualTo(200);
    nodes.at(2, opener).request("resources/subscribe", "uri", "test://b").result();
    opener.request("resources/subscribe", "uri", "test://c").result();
    touch(opener, "test://a", "test://b", "test://c");
    assertThat(updatesOf(first, "test://c")).containsExactly("test://a", "test://b", "test://c");

    Exchange second = nodes.at(2, opener).http("GET");
    assertThat(second.status()).isEqualTo(200);
    opener.request("resources/unsubscribe", "uri", "test://a").result();
    touch(opener, "test://a", "test://b", "test://c");

    assertThat(updatesOf(second, "test://c")).containsExactly("test://b", "test://c");
    first.body();
    assertThat(first.inbox().withMethod(UPDATED)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "modern", "own"})
  void anAnswerFindsTheNodeThatAsked(String server) {
    Client opener = nodes.client(0, LEGACY).capability("elicitation", object()).connect();
    Call call = nodes.at(1, opener).start(toolCall(server + "__elicit"));
    Message question = call.exchange().inbox().await(ELICIT);

    nodes.at(2, opener).answer(question, named("Ada"));

    assertThat(call.reply().toolJson()).isEqualTo(named("Ada"));
  }

  @Test
  void aRetryFindsItsParkedCallWhichRunsOnce() {
    JsonNode asked =
        asker(0).start(toolCall("local__elicit", "message", "parked")).reply().result();
    Request retry =
        toolCall("local__elicit", "message", "parked")
            .param("requestState", asked.get("requestState"))
            .param(
                "inputResponses",
                object(asked.get("inputRequests").fieldNames().next(), named("Ada")));

    assertThat(asker(1).start(retry).reply().toolJson()).isEqualTo(named("Ada"));
    assertThat(asker(2).start(retry).reply().errorMessage()).contains("was used before");
    assertThat(callsWith(local, "parked")).isOne();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void anIsolatedServerIsOneProcessFromEveryNode(Era era) {
    Client opener = nodes.client(0, era).connect();
    Set<Long> processes = new HashSet<>();

    for (int node : List.of(2, 1, 0)) {
      processes.add(pid(era == LEGACY ? nodes.at(node, opener) : nodes.client(node, era), "own"));
    }

    assertThat(processes).hasSize(1).doesNotContain(pid(nodes.at(1, session()), "own"));
    if (era == LEGACY) {
      nodes.at(1, opener).http("DELETE").body();
      Wait.eventually(() -> assertThat(ProcessHandle.of(processes.iterator().next())).isEmpty());
    }
  }

  @Test
  void theApiReachesItsUsersIsolatedServerFromEveryNodeAndCancelsThere() {
    long process = pid(nodes.client(0, MODERN), "own");
    for (Patchbay node : nodes.all()) {
      assertThat(
              new ApiClient(node, nodes.key())
                  .ok("POST", "/tools/own__process", "")
                  .at("/content/0/text")
                  .asText())
          .contains("\"pid\":" + process);

      String key = "api " + node.url().getPort();
      int cancelled = own.journal().received("notifications/cancelled").size();
      Exchange held =
          node.http("/api/tools/own__hold")
              .header("Authorization", "Bearer " + nodes.key())
              .post(object("key", key));
      own.journal().awaitMessageContaining(key);
      held.close();
      Wait.until(
          "the cancellation",
          () -> own.journal().received("notifications/cancelled").size() > cancelled);
    }
  }

  @Test
  void namesThatAreNoUnicodeDoNotStopTheRecord() {
    String call = "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'%s'}}";
    for (String name : List.of("\\ud800", "\\ud801", "after the surrogates")) {
      nodes.client(0, LEGACY).sendRaw(call.formatted(name).replace('\'', '"')).errorMessage();
    }

    Wait.eventually(
        () ->
            assertThat(nodes.command().succeed("activity", "--json"))
                .contains("after the surrogates"));
  }

  @Test
  void whatIsTooLongToStoreIsRefused() {
    assertThat(
            session()
                .request("resources/subscribe", "uri", "test://" + "a".repeat(4096))
                .errorMessage())
        .contains("4096");
  }

  @Test
  void anIsolatedServerReachesAStreamOnAnotherNode() {
    Client opener = session();
    opener.request("resources/subscribe", "uri", "test://own").result();
    Exchange stream = nodes.at(1, opener).http("GET");
    assertThat(stream.status()).isEqualTo(200);

    nodes.at(2, opener).callTool("own__touch", "uri", "test://own").result();

    assertThat(updatesOf(stream, "test://own")).containsExactly("test://own");
  }

  @Test
  void aBatchMayNeedTwoNodes() {
    Client opener = nodes.client(0, LEGACY).version("2025-03-26").connect();
    String batch =
        "[" + toolCall("own__whoami").id(1) + "," + toolCall("local__whoami").id(2) + "]";

    JsonNode answers = nodes.at(1, opener).sendRaw(batch).json();

    assertThat(answers.findValuesAsText("text")).containsExactlyInAnyOrder("own", "local");
  }

  @Test
  void aForwardedCallKeepsItsBytesItsProgressAndItsOneRecord() {
    Client far = nodes.at(1, session());
    String result = "{\"content\":[],\"n\":9007199254740993,\"f\":1.10}";
    Call slow = far.start(toolCall("own__sleep", "ms", 2, "steps", 2).meta("progressToken", "p"));

    assertThat(far.callTool("own__raw", "result", result).text()).contains(result);
    assertThat(slow.reply().toolText()).isEqualTo("slept");
    assertThat(slow.exchange().inbox().withMethod("notifications/progress")).hasSize(2);
    Wait.eventually(
        () ->
            assertThat(
                    Json.parse(nodes.command().succeed("activity", "--json", "--item", "raw"))
                        .findValuesAsText("outcome"))
                .containsExactly("ok"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"remote", "own"})
  void aCancellationFindsItsCall(String server) {
    Client opener = session();
    Call call =
        nodes
            .at(1, opener)
            .start(
                toolCall(server + "__hold", "key", "never").meta("progressToken", "p").id("held"));
    call.exchange().inbox().await("notifications/progress");

    nodes.at(2, opener).sendNotification("notifications/cancelled", "requestId", "held");

    assertThat(call.exchange().body()).doesNotContain("result", "error");
  }

  @Test
  void hangingUpCancelsAModernCallOnAnotherNode() {
    for (int node = 0; node < 3; node++) {
      Call call =
          nodes
              .client(node, MODERN)
              .start(toolCall("own__hold", "key", "never").meta("progressToken", "p"));
      call.exchange().inbox().await("notifications/progress");
      int before = own.journal().received("notifications/cancelled").size();

      call.cancel();

      Wait.eventually(
          () -> assertThat(own.journal().received("notifications/cancelled")).hasSize(before + 1));
    }
  }

  @Test
  void aSessionsTaskIsFoundAndListedFromEveryNode() {
    Client opener = session();
    String id =
        nodes
            .at(1, opener)
            .request(toolCall("local__start_task", "id", "legacy").param("task", object()))
            .result()
            .at("/task/taskId")
            .asText();

    assertThat(
            nodes.at(2, opener).request("tasks/get", "taskId", id).result().path("status").asText())
        .isEqualTo("working");
    assertThat(Json.each(nodes.at(2, opener).list("tasks/list", "tasks"), "taskId"))
        .containsExactly(id);
    assertThat(nodes.at(2, session()).request("tasks/get", "taskId", id).errorMessage())
        .contains("Task not found");
  }

  @Test
  void aListenerHearsOfTasksOnTwoOtherNodes() {
    List<String> ids =
        Stream.of(0, 1)
            .map(
                node ->
                    tasker(node)
                        .callTool("modern__start_task", "id", "on " + node)
                        .result()
                        .path("taskId")
                        .asText())
            .toList();
    Exchange stream =
        tasker(2)
            .start(Request.of("subscriptions/listen", "notifications", object("taskIds", ids)))
            .exchange();
    assertThat(
            stream
                .inbox()
                .await("notifications/subscriptions/acknowledged")
                .params()
                .get("notifications"))
        .isEqualTo(object("taskIds", ids));

    for (String id : ids) {
      tasker(2).request(Request.of("tasks/cancel", "taskId", id).header("Mcp-Name", id)).result();
      stream.inbox().await("news of " + id, got -> got.params().path("taskId").asText().equals(id));
    }
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aLinkFromOneNodeIsReadAtAnother(Era era) {
    Client opener = nodes.client(0, era).connect();
    Client reader = era == LEGACY ? nodes.at(1, opener) : nodes.client(1, era);
    String uri = "made://for/" + era;
    assertThat(reader.readResource(uri).errorMessage()).contains("not found");

    opener.callTool("remote__link", "uri", uri).result();

    assertThat(reader.readResource(uri).resourceText()).contains("remote");
  }

  @Test
  void anHttpSseClientPostsToAnyNode() {
    Exchange stream =
        nodes.get(0).http("/sse").header("Authorization", "Bearer " + nodes.key()).send("GET");
    Http post =
        nodes
            .get(1)
            .http(SseWire.endpointOf(stream))
            .header("Authorization", "Bearer " + nodes.key());

    assertThat(post.post(toolCall("own__echo", "text", "across").id(1)).status()).isEqualTo(202);

    assertThat(stream.reply().toolText()).isEqualTo("across");
  }

  @Test
  void aKeyHasItsShareOnEachNodeAndItsOwnSessionsUntilItIsRevoked() {
    String key = nodes.command().succeed("key", "create", "--user", "guest");
    List<Client> guests = nodes.all().stream().map(node -> node.connect(LEGACY, key)).toList();
    assertThat(statusOfPing(nodes.at(1, guests.get(0)))).isEqualTo(404);

    Message refusal =
        Stream.generate(() -> guests.get(0).callTool("local__echo"))
            .filter(reply -> reply.json().has("error"))
            .findFirst()
            .orElseThrow();
    assertThat(refusal.errorMessage()).contains("limit of 300", "this node allows 100");
    guests.get(1).callTool("local__echo").result();

    JsonNode keys = Json.parse(nodes.command().succeed("key", "list", "--json"));
    String id =
        keys.valueStream()
            .filter(one -> one.path("user").asText().equals("guest"))
            .findFirst()
            .orElseThrow()
            .path("id")
            .asText();
    nodes.command().succeed("key", "revoke", id);
    for (Client guest : guests) {
      Wait.eventually(() -> assertThat(statusOfPing(guest)).isEqualTo(401));
    }
  }

  @Test
  void aStoredServerAndANotificationReachEveryNode() {
    List<Client> listeners =
        IntStream.range(0, 3).mapToObj(node -> nodes.at(node, session()).listen()).toList();

    nodes.command().succeed("server", "add", "added", "--url", remote.url());
    new Tools(listeners.get(0)).send("For all");

    for (Client listener : listeners) {
      listener.inbox().await("notifications/tools/list_changed");
      Wait.eventually(() -> assertThat(listener.toolNames()).contains("added__echo"));
      assertThat(new Tools(listener).titles()).contains("For all");
    }
    nodes.command().succeed("server", "remove", "added");
    for (Client listener : listeners) {
      Wait.eventually(() -> assertThat(listener.toolNames()).doesNotContain("added__echo"));
    }
  }

  @Test
  void aClientCannotActAsANodeAndAnIdLeadsOnlyToNodes() {
    Http errand =
        nodes
            .get(0)
            .http("/cluster/errand")
            .header("Authorization", "Bearer " + nodes.key())
            .header("Patchbay-Node-Key", nodes.key());
    assertThat(errand.post(object("errand", "MEET")).status()).isEqualTo(421);

    Message reply = session().request("tasks/get", "taskId", "0123456789ab_unknown");
    assertThat(reply.errorMessage()).contains("has stopped");
  }

  private static Client session() {
    return nodes.client(0, LEGACY).connect();
  }

  private static Client asker(int node) {
    return nodes.client(node, MODERN).capability("elicitation", object());
  }

  private static Client tasker(int node) {
    return nodes.client(node, MODERN).capability("extensions", TASKS);
  }

  private static void touch(Client client, String... uris) {
    for (String uri : uris) {
      client.callTool("remote__touch", "uri", uri).result();
    }
  }
}
