package dev.patchbay.e2e.cluster;

import static dev.patchbay.e2e.cluster.Steps.ELICIT;
import static dev.patchbay.e2e.cluster.Steps.callsWith;
import static dev.patchbay.e2e.cluster.Steps.named;
import static dev.patchbay.e2e.cluster.Steps.pid;
import static dev.patchbay.e2e.cluster.Steps.resume;
import static dev.patchbay.e2e.cluster.Steps.statusOfPing;
import static dev.patchbay.e2e.cluster.Steps.updatesOf;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Ports;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What becomes of a node's sessions and questions when it is killed, or stops in good order. */
@Tag("node")
@Tag("postgres")
class NodeLossTest {
  private static final String URLS = "SELECT string_agg(url, ' ') FROM nodes";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void whatADeadNodeHeldFailsClearlyAndItsSessionsGoOn() {
    Mock shared =
        sandbox.mock("shared").kind(ServerKind.LEGACY_HTTP_STREAMING).resources("test://a").start();
    Config config = Config.of(shared).server(sandbox.mock("own").start(), "isolation", "session");
    Nodes nodes = Nodes.start(sandbox, Postgres.shared().newDatabase(sandbox), config, 3);
    Client opener = nodes.client(0, LEGACY).capability("elicitation", object()).connect();
    opener.request("resources/subscribe", "uri", "test://a").result();
    Exchange stream = nodes.at(1, opener).http("GET");
    long isolated = pid(opener, "own");
    Message question = opener.start(toolCall("shared__elicit")).exchange().inbox().await(ELICIT);
    Call forwarded =
        nodes
            .at(1, opener)
            .start(toolCall("own__hold", "key", "k").meta("progressToken", "p").id("held"));
    forwarded.exchange().inbox().await("notifications/progress");
    Request parked = toolCall("shared__elicit", "message", "parked");
    JsonNode asked =
        nodes.client(0, MODERN).capability("elicitation", object()).start(parked).reply().result();

    Visitor visitor = Visitor.withKey(nodes.get(1), nodes.key());
    String page = "/tools/answer/" + question.id().asText();
    assertThat(visitor.post(page).body()).contains("no longer waits");

    nodes.get(0).process().kill();

    assertThat(forwarded.reply().errorMessage()).contains("node", "may or may not have run");
    Client survivor = nodes.at(2, opener);
    assertThat(
            survivor
                .sendRaw(
                    object("jsonrpc", "2.0", "id", question.id(), "result", named("Ada"))
                        .toString())
                .errorMessage())
        .contains("node", "has stopped");
    assertThat(
            nodes
                .client(1, MODERN)
                .start(parked.param("requestState", asked.get("requestState")))
                .reply()
                .errorMessage())
        .contains("node", "has stopped");
    assertThat(callsWith(shared, "parked")).isOne();
    assertThat(visitor.post(page).status()).isEqualTo(502);
    assertThat(pid(survivor, "own"))
        .isNotEqualTo(isolated)
        .isEqualTo(pid(nodes.at(1, opener), "own"));
    survivor.callTool("shared__touch", "uri", "test://a").result();
    assertThat(updatesOf(stream, "test://a")).containsExactly("test://a");
  }

  @Test
  void aNodeThatHangsIsStruckOffAndComesBackWhenItWakes() throws Exception {
    Database database = Postgres.shared().newDatabase(sandbox);
    Launch launch =
        database.usedBy(
            sandbox.patchbay(
                new Config().server(sandbox.mock("own").start(), "isolation", "session")));
    String key = launch.succeed("key", "create");
    Patchbay hanging = launch.listening(launch.spawn("serve", "--port", "0", "--host", "0.0.0.0"));
    String port = String.valueOf(Ports.free());
    String named = "http://localhost:" + port;
    Patchbay well = launch.listening(launch.spawn("serve", "--port", port, "--node-url", named));
    Client client =
        resume(
            hanging.connect(LEGACY, key),
            well.client(LEGACY).header("Authorization", "Bearer " + key));
    long before = pid(client, "own");

    signal(hanging, "STOP");

    assertThat(client.callTool("own__echo").errorMessage()).contains("node");
    Wait.eventually(() -> assertThat(pid(client, "own")).isNotEqualTo(before));
    assertThat(database.value(URLS)).isEqualTo(named);
    signal(hanging, "CONT");
    Wait.eventually(() -> assertThat(database.value(URLS)).contains(hanging.url().getAuthority()));
  }

  private static void signal(Patchbay node, String name) {
    ProcessBuilder kill =
        new ProcessBuilder(
            "/bin/sh", "-c", "kill -s " + name + " " + node.process().handle().pid());
    assertThat(sandbox.start(kill).finish().code()).isZero();
  }

  @Test
  void aSessionInUseOnOneNodeLivesOnAllAndThenExpiresOnAll() throws SQLException {
    Database database = Postgres.shared().newDatabase(sandbox);
    Nodes nodes = Nodes.start(sandbox, database, new Config().limit("sessionIdleSeconds", 3), 2);
    Client used = nodes.client(0, LEGACY).connect();
    Exchange stream = nodes.at(1, used).http("GET");
    assertThat(stream.status()).isEqualTo(200);
    Client idle = nodes.client(0, LEGACY).connect();

    awaitSessions(nodes.get(0), 1);
    assertThat(statusOfPing(nodes.at(1, idle))).isEqualTo(404);
    assertThat(statusOfPing(used)).isEqualTo(200);

    stream.close();
    nodes.all().forEach(node -> awaitSessions(node, 0));
    assertThat(statusOfPing(used)).isEqualTo(404);
    assertThat(statusOfPing(nodes.at(1, used))).isEqualTo(404);

    nodes.get(0).process().handle().destroy();
    assertThat(nodes.get(0).process().finish().code()).isZero();
    assertThat(database.value(URLS)).isEqualTo("http://" + nodes.get(1).url().getAuthority());
  }

  @Test
  void aNodeUrlThatIsNoneIsRefused() {
    Child.Exit exit =
        sandbox.patchbay().env("PATCHBAY_NODE_URL", "node1:12006/mcp").run("serve", "--port", "0");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains("PATCHBAY_NODE_URL", "http://HOST:PORT");
  }

  private static void awaitSessions(Patchbay node, int count) {
    Wait.eventually(() -> assertThat(node.health().get("sessions").asInt()).isEqualTo(count));
  }
}
