package dev.patchbay.e2e.keys;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What one key has started, or used up, is no other key's. */
@Tag("node")
class BetweenKeysTest {
  private static final int CALLS_PER_MINUTE = 20;
  private static final JsonNode TASKS = object(Request.META_PREFIX + "tasks", object());

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Launch launch;
  private static Patchbay gateway;
  private static String first;
  private static String second;

  @BeforeAll
  static void start() {
    Mock tasks =
        sandbox
            .mock("tasks")
            .era(MODERN)
            .option("extras", List.of("tasks"))
            .option("capabilities", object("tools", object(), "extensions", TASKS))
            .start();
    Config config =
        Config.of(tasks, sandbox.mock("desk").start())
            .server(sandbox.mock("own").start(), "isolation", "session")
            .limit("callsPerMinute", CALLS_PER_MINUTE);
    launch = sandbox.patchbay(config);
    first = Keys.create(launch, "--user", "a");
    second = Keys.create(launch, "--user", "b");
    gateway = launch.serve();
  }

  @Test
  void aTaskIsOnlyItsOwnKeys() {
    Client owner = gateway.connect(MODERN, first).capability("extensions", TASKS);
    Client other = gateway.connect(MODERN, second).capability("extensions", TASKS);
    String id = owner.callTool("tasks__start_task", "id", "1").result().path("taskId").asText();
    Function<String, Request> about =
        method -> Request.of(method, "taskId", id).header("Mcp-Name", id);

    assertThat(other.request(about.apply("tasks/get")).errorMessage()).contains("not found");
    assertThat(other.request(about.apply("tasks/cancel")).errorMessage()).contains("not found");
    assertThat(owner.request(about.apply("tasks/get")).result().path("status").asText())
        .isEqualTo("working");
  }

  @Test
  void aParkedCallIsResumedOnlyByItsOwnKey() {
    Client owner = gateway.connect(MODERN, first).capability("elicitation", object());
    Client other = gateway.connect(MODERN, second).capability("elicitation", object());
    JsonNode interim = owner.start(toolCall("desk__elicit")).reply().result();
    Request retry =
        toolCall("desk__elicit")
            .param("requestState", interim.get("requestState"))
            .param(
                "inputResponses",
                object(
                    interim.get("inputRequests").fieldNames().next(), object("action", "decline")));

    assertThat(other.request(retry).errorMessage()).contains("requestState is not valid");
    assertThat(owner.request(retry).toolText()).contains("decline");
  }

  @Test
  void anIsolatedServerHasAProcessForEachUser() {
    String sameUser = Keys.create(launch, "--user", "a");

    assertThat(Stream.of(first, sameUser, second, first))
        .map(key -> gateway.connect(MODERN, key).callTool("own__count").toolText())
        .containsExactly("1", "2", "1", "3");
  }

  @Test
  void aKeyHasOneRateLimitOverAllItsSessions() {
    String busy = Keys.create(launch);

    List<Exchange> calls =
        Stream.generate(() -> gateway.connect(LEGACY, busy))
            .limit(2 * CALLS_PER_MINUTE)
            .toList()
            .stream()
            .map(client -> client.start(toolCall("desk__whoami")).exchange())
            .toList();

    assertThat(calls)
        .filteredOn(call -> call.status() == 200)
        .hasSizeGreaterThanOrEqualTo(CALLS_PER_MINUTE);
    assertThat(calls)
        .filteredOn(call -> call.status() == 429)
        .isNotEmpty()
        .allMatch(call -> call.header("Retry-After") != null);
    assertThat(gateway.connect(LEGACY, second).callTool("desk__whoami").toolText())
        .isEqualTo("desk");
  }
}
