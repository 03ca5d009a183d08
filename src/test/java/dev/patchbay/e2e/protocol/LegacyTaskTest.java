package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.answeringAs;
import static dev.patchbay.e2e.protocol.Questions.questionsIn;
import static dev.patchbay.e2e.protocol.Servers.hold;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A 2025-11-25 task's id leads back to its server, and only for the session that made it. */
@Tag("node")
class LegacyTaskTest {
  private static final String RELATED = META_PREFIX + "related-task";
  private static final String STATUS = "notifications/tasks/status";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Mock remote = server("remote").kind(ServerKind.LEGACY_HTTP).start();
    gateway =
        sandbox
            .patchbay(Config.of(server("local").start(), server("fragile").start(), remote))
            .serve();
  }

  @Test
  void theGatewayDeclaresTasksAsItsServersDo() {
    assertThat(connect().greeting().at("/capabilities/tasks/requests/tools/call").isObject())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "remote"})
  void aTaskIsPolledReportedAndCollected(String server) {
    Client client = connect();
    String id = start(client, server, "id", "whole");
    assertThat(get(client, id).result().path("status").asText()).isEqualTo("working");
    Call result = client.start(Request.of("tasks/result", "taskId", id));

    client.callTool(server + "__finish_task", "id", "whole");

    assertThat(result.reply().toolText()).isEqualTo(server + ":whole");
    assertThat(client.inbox().await(STATUS).params().path("taskId").asText()).isEqualTo(id);
  }

  @Test
  void tasksOfTwoServersWithOneIdStayApart() {
    Client client = connect();
    String local = start(client, "local", "id", "clash");
    String remote = start(client, "remote", "id", "clash");

    JsonNode cancelled = client.request("tasks/cancel", "taskId", remote).result();
    assertThat(cancelled.path("taskId").asText()).isEqualTo(remote).isNotEqualTo(local);
    assertThat(client.inbox().await(STATUS).params().path("taskId").asText()).isEqualTo(remote);
    assertThat(get(client, local).result().path("status").asText()).isEqualTo("working");
    assertThat(relatedTask(client.request("tasks/result", "taskId", remote).result()))
        .isEqualTo(remote);
  }

  @Test
  void aTasksQuestionNamesTheTaskAsTheClientKnowsIt() {
    Client client = connect();
    start(client, "remote", "id", "asking");
    String id = start(client, "local", "id", "asking", "asks", true);

    assertThat(client.request("tasks/result", "taskId", id).toolText())
        .isEqualTo("local:asking:accept");
    assertThat(relatedTask(client.inbox().await(ELICIT).params())).isEqualTo(id);
  }

  @Test
  void aTasksProgressNamesTheTaskAsTheClientKnowsIt() {
    Client client = connect();
    start(client, "remote", "id", "progressing");
    String id = start(client, "local", "id", "progressing");

    client.callTool("local__report_task", "id", "progressing");

    JsonNode progress = client.inbox().await("notifications/progress").params();
    assertThat(progress.path("progressToken").asText()).isEqualTo("for local");
    assertThat(relatedTask(progress)).isEqualTo(id);
  }

  @Test
  void aTasksQuestionReachesItsOwnerWhileAnotherClientCalls() {
    Client owner = connect();
    Client other = connect();
    String id = start(owner, "local", "id", "crowded", "asks", true);
    Call held = hold(other, toolCall("local__hold", "key", "crowded"));

    assertThat(owner.request("tasks/result", "taskId", id).toolText()).endsWith("accept");

    other.callTool("local__release", "key", "crowded");
    held.reply();
    assertThat(questionsIn(other)).isEmpty();
  }

  @Test
  void aTaskCanAskItsOwnerBeforeItsResultIsAwaited() {
    Client owner = connect();
    Client other = connect();
    String id = start(owner, "local", "id", "eager");

    other.callTool("local__prompt_task", "id", "eager");

    assertThat(owner.request("tasks/result", "taskId", id).toolText())
        .isEqualTo("local:eager:accept");
    assertThat(questionsIn(other)).isEmpty();
  }

  @Test
  void whatATaskSaysDoesNotGoToWhoeverHappensToBeCalling() {
    Client owner = connect();
    Client other = connect();
    start(owner, "local", "id", "talkative", "label", "private words");

    other.callTool("local__report_task", "id", "talkative");
    other.callTool("local__finish_task", "id", "talkative");

    owner.inbox().await(STATUS);
    assertThat(other.inbox().all()).noneMatch(got -> got.text().contains("private words"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tasks/get", "tasks/result", "tasks/cancel"})
  void anotherCallersTaskDoesNotExist(String method) {
    Client owner = connect();
    String id = start(owner, "local", "id", method);

    assertThat(connect().request(method, "taskId", id).errorCode()).isEqualTo(-32602);
    assertThat(gateway.client(LEGACY).request(method, "taskId", id).errorCode()).isEqualTo(-32602);
    assertThat(get(owner, id).result().path("status").asText()).isEqualTo("working");
  }

  @Test
  void theListHasTheCallersTasksOfEveryServerAndNoOthers() {
    Client client = connect();
    List<String> own =
        List.of(start(client, "local", "id", "listed"), start(client, "remote", "id", "listed"));
    start(connect(), "local", "id", "foreign");

    assertThat(Json.each(client.list("tasks/list", "tasks"), "taskId"))
        .containsExactlyInAnyOrderElementsOf(own);
    assertThat(gateway.client(LEGACY).list("tasks/list", "tasks")).isEmpty();
  }

  @Test
  void anIdThatARestartedServerGivesOutAgainDoesNotLeadToTheNewOwnersTask() {
    Client earlier = connect();
    String id = start(earlier, "fragile", "id", "1");
    earlier.callTool("fragile__crash").error();

    start(connect(), "fragile", "id", "1", "label", "private words");

    assertThat(get(earlier, id).errorCode()).isEqualTo(-32602);
  }

  @Test
  void aModernClientGetsAPlainResult() {
    Client client =
        gateway.client(MODERN).capability("extensions", object(META_PREFIX + "tasks", object()));

    assertThat(client.callTool("local__start_task", "id", "modern").toolText())
        .isEqualTo("done at once");
  }

  @Test
  void aCallCanBePartOfItsCallersOwnTaskOnly() {
    Client owner = connect();
    String id = start(owner, "local", "id", "joined");
    Request call = toolCall("local__whoami").meta(RELATED, object("taskId", id));

    assertThat(connect().request(call).errorCode()).isEqualTo(-32602);
    assertThat(owner.request(call).toolText()).isEqualTo("local");
  }

  private static Mock.Builder server(String name) {
    JsonNode capabilities =
        json(
            "{'tools':{},'logging':{},'tasks':{'list':{},'cancel':{},'requests':{'tools':{'call':{}}}}}");
    return sandbox
        .mock(name)
        .option("extras", List.of("tasks"))
        .option("capabilities", capabilities);
  }

  private static Client connect() {
    return answeringAs("Ada", gateway.client(LEGACY)).connect().listen();
  }

  /** Gives the id that the client is told. */
  private static String start(Client client, String server, Object... arguments) {
    Request call =
        toolCall(server + "__start_task", arguments)
            .param("task", object())
            .meta("progressToken", "for " + server);
    return client.request(call).result().requiredAt("/task/taskId").asText();
  }

  private static Message get(Client client, String id) {
    return client.request("tasks/get", "taskId", id);
  }

  private static String relatedTask(JsonNode body) {
    return body.path("_meta").path(RELATED).path("taskId").asText();
  }
}
