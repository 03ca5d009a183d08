package dev.patchbay.e2e.cluster;

import static dev.patchbay.e2e.cluster.Steps.UPDATED;
import static dev.patchbay.e2e.cluster.Steps.callsWith;
import static dev.patchbay.e2e.cluster.Steps.resume;
import static dev.patchbay.e2e.cluster.Steps.statusOfPing;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.notifications.Tools;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Nginx;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Three nodes behind nginx in round robin lose one of their number, and then their database. */
@Tag("node")
@Tag("postgres")
@Tag("nginx")
class BalancedClusterTest {

  private static final int KILLING = 1;
  private static final int ONE_DEAD = 2;
  private static final int CALLS = 30;

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void onlyCallsOnTheDeadNodeFailNoneRunsTwiceAndNothingAcknowledgedIsLost() throws Exception {
    Mock legacy =
        sandbox
            .mock("legacy")
            .kind(ServerKind.LEGACY_HTTP)
            .resources("test://a", "test://b")
            .start();
    Mock modern = sandbox.mock("modern").kind(ServerKind.MODERN_HTTP).start();
    Config config =
        Config.of(legacy, modern)
            .set("builtinTools", List.of(Tools.SEND, "pluggedin_list_notifications"))
            .limit("callsPerMinute", 0);
    Postgres postgres = Postgres.start(sandbox);
    Database database = postgres.newDatabase(sandbox);
    Nodes nodes = Nodes.start(sandbox, database, config, 3);
    Patchbay front = Nginx.before(sandbox, nodes.all());
    Function<Era, Client> connect = era -> front.connect(era, nodes.key());
    Load load = new Load();
    sandbox.own(load::stop);
    for (Era era : Era.values()) {
      for (String tool : List.of("legacy__echo", "modern__echo")) {
        Client client = connect.apply(era);
        load.add(() -> client, tool);
      }
    }
    load.add(() -> connect.apply(LEGACY), "legacy__echo");
    load.goOnFor(CALLS);

    // All of this is acknowledged by the node that is about to die.
    Client doomed = nodes.client(0, LEGACY).connect();
    Client untouched = nodes.client(0, LEGACY).connect();
    Client ended = nodes.client(0, LEGACY).connect();
    Call held =
        doomed.start(toolCall("modern__hold", "key", "in flight").meta("progressToken", "p"));
    held.exchange().inbox().await("notifications/progress");
    doomed.request("resources/subscribe", "uri", "test://a").result();
    new Tools(doomed).send("Before");
    ended.http("DELETE").body();
    load.enter(KILLING);
    nodes.get(0).process().kill();
    load.enter(ONE_DEAD);
    load.goOnFor(CALLS);

    postgres.crash();
    Client moved = resume(doomed, nodes.withKey(front.client(LEGACY)));
    assertThat(statusOfPing(resume(untouched, nodes.withKey(front.client(LEGACY))))).isEqualTo(200);
    moved.request("resources/subscribe", "uri", "test://b").result();
    assertThat(moved.callTool(Tools.SEND, "message", "During").text()).contains("database");
    load.goOnFor(CALLS);
    postgres.resume();
    for (int node : List.of(1, 2)) {
      Tools tools = new Tools(nodes.at(node, doomed));
      Wait.eventually(() -> assertThat(tools.titles()).containsExactly("Before"));
    }
    load.goOnFor(CALLS);
    load.stop();

    assertThat(load.failed)
        .allMatch(failure -> failure.phase() <= KILLING)
        .hasSizeLessThanOrEqualTo(load.clients());
    List<String> ran =
        Stream.of(legacy, modern)
            .flatMap(server -> server.journal().received("tools/call").stream())
            .map(call -> call.message().params().at("/arguments/text").asText())
            .filter(text -> !text.isEmpty())
            .toList();
    assertThat(ran).doesNotHaveDuplicates();
    assertThat(new HashSet<>(ran).containsAll(load.answered)).isTrue();
    assertThat(callsWith(modern, "in flight")).isOne();

    // A node that was never told of any of it has only the database to go by.
    Wait.eventually(
        () ->
            assertThat(
                    database.value(
                        "SELECT COUNT(*) FROM session_facts WHERE value LIKE '%test://b%'"))
                .isEqualTo("1"));
    Patchbay newcomer = nodes.command().serve();
    assertThat(statusOfPing(resume(ended, nodes.withKey(newcomer.client(LEGACY))))).isEqualTo(404);
    Exchange stream = resume(doomed, nodes.withKey(newcomer.client(LEGACY))).http("GET");
    assertThat(stream.status()).isEqualTo(200);
    Wait.eventually(
        () -> {
          moved.callTool("legacy__touch", "uri", "test://a").result();
          moved.callTool("legacy__touch", "uri", "test://b").result();
          assertThat(stream.inbox().withMethod(UPDATED))
              .extracting(got -> got.params().path("uri").asText())
              .contains("test://a", "test://b");
        });
  }
}
