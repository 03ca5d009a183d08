package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Questions.ELICIT;
import static dev.patchbay.e2e.protocol.Questions.named;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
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

/** The tasks extension works between a modern client and modern servers. */
@Tag("node")
class ModernTaskTest {
  private static final String EXTENSION = META_PREFIX + "tasks";
  private static final JsonNode EXTENSIONS = object(EXTENSION, object());

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;
  private static Client client;

  @BeforeAll
  static void start() {
    Config config =
        Config.of(
            server("local", ServerKind.MODERN_STDIO), server("remote", ServerKind.MODERN_HTTP));
    gateway = sandbox.patchbay(config).serve();
    client = gateway.client(MODERN).capability("extensions", EXTENSIONS).connect();
  }

  @Test
  void theExtensionIsDeclaredOnlyToModernClients() {
    assertThat(client.greeting().at("/capabilities/extensions").has(EXTENSION)).isTrue();
    assertThat(gateway.connect(LEGACY).greeting().at("/capabilities/extensions").has(EXTENSION))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "remote"})
  void aTaskIsPolledAnsweredAndCollected(String server) {
    String id = start(server, "id", "whole", "asks", true);
    assertThat(get(id).at("/inputRequests/go/method").asText()).isEqualTo(ELICIT);

    client
        .request(about(id, "tasks/update").param("inputResponses", object("go", named("Ada"))))
        .result();

    assertThat(get(id).path("taskId").asText()).isEqualTo(id);
    assertThat(get(id).at("/result/content/0/text").asText()).isEqualTo(server + ":whole:accept");
  }

  @Test
  void tasksOfTwoServersWithOneIdStayApart() {
    String local = start("local", "id", "clash");
    String remote = start("remote", "id", "clash");

    client.request(about(remote, "tasks/cancel")).result();

    assertThat(get(local).path("status").asText()).isEqualTo("working");
    assertThat(get(remote).path("status").asText()).isEqualTo("cancelled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tasks/get", "tasks/update", "tasks/cancel"})
  void theServersOwnIdLeadsNowhere(String method) {
    start("local", "id", "1");

    assertThat(client.request(about("1", method)).errorCode()).isEqualTo(-32602);
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "remote"})
  void aListenerHearsOfItsTaskUnderTheIdThatItKnows(String server) {
    String id = start(server, "id", "followed");
    Exchange stream = Listener.listen(client, object("taskIds", List.of(id, "unknown"))).exchange();
    assertThat(stream.inbox().await(Listener.ACKNOWLEDGED).params().get("notifications"))
        .isEqualTo(object("taskIds", List.of(id)));

    client.callTool(server + "__finish_task", "id", "followed");

    JsonNode status = stream.inbox().await("notifications/tasks").params();
    assertThat(status.path("taskId").asText()).isEqualTo(id);
    assertThat(status.path("status").asText()).isEqualTo("completed");
  }

  @Test
  void followingOrPollingATaskNeedsTheExtension() {
    String id = start("local", "id", "undeclared");
    Client plain = gateway.connect(MODERN);

    assertThat(plain.request(about(id, "tasks/get")).errorCode()).isEqualTo(-32021);
    Call listen = Listener.listen(plain, object("taskIds", List.of(id)));
    assertThat(plain.inbox().withMethod(Listener.ACKNOWLEDGED)).isEmpty();
    assertThat(listen.reply().errorCode()).isEqualTo(-32021);
  }

  @Test
  void aLegacyClientGetsAPlainResultWhateverItDeclares() {
    Client legacy = gateway.client(LEGACY).capability("extensions", EXTENSIONS).connect();

    Message reply =
        legacy.request(toolCall("local__start_task", "id", "legacy").param("task", object()));

    assertThat(reply.toolText()).isEqualTo("done at once");
  }

  private static Mock server(String name, ServerKind kind) {
    JsonNode capabilities = object("tools", object(), "extensions", EXTENSIONS);
    return sandbox
        .mock(name)
        .kind(kind)
        .option("extras", List.of("tasks"))
        .option("capabilities", capabilities)
        .start();
  }

  /** Gives the id that the client is told. */
  private static String start(String server, Object... arguments) {
    JsonNode task = client.callTool(server + "__start_task", arguments).result();
    assertThat(task.path("resultType").asText()).isEqualTo("task");
    return task.required("taskId").asText();
  }

  private static Request about(String id, String method) {
    return Request.of(method, "taskId", id).header("Mcp-Name", id);
  }

  private static JsonNode get(String id) {
    return client.request(about(id, "tasks/get")).result();
  }
}
