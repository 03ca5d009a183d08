package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Transport;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Servers that keep state for each session. */
@Tag("node")
class IsolationTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static LiveConfig live;

  private Mock server;

  @BeforeAll
  static void start() {
    live = LiveConfig.start(sandbox.patchbay(new Config()), Transport.HTTP);
  }

  @BeforeEach
  void addServer() {
    server = sandbox.mock("own").start();
    live.save(isolated());
    sandbox.own(() -> live.save(new Config()));
  }

  @Test
  void eachSessionHasItsOwnStateUnlessTheServerIsShared() {
    Client a = connect();
    Client b = connect();

    assertThat(List.of(count(a), count(a), count(b))).containsExactly("1", "2", "1");

    live.save(Config.of(server));
    assertThat(List.of(count(a), count(a), count(b))).containsExactly("1", "2", "3");
    Wait.eventually(() -> assertThat(server.processes()).hasSize(1));
  }

  @Test
  void anHttpCallerWithNoSessionIsRefused() {
    Message reply = live.gateway().connect(MODERN).callTool("own__count");

    assertThat(reply.errorMessage()).contains("own", "isolation");
    assertThat(server.journal().received("tools/call")).isEmpty();
  }

  @Test
  void aCrashCostsOnlyItsOwnSession() {
    Client unlucky = connect();
    Client other = connect();
    count(other);

    unlucky.callTool("own__crash").error();

    assertThat(List.of(count(unlucky), count(other))).containsExactly("1", "2");
  }

  @Test
  void anEndedSessionGivesUpItsProcessAndItsPlaceUnderTheLimit() {
    live.save(isolated().limit("maxIsolatedServers", 1));
    Client first = connect();
    Client second = connect();
    long pid = first.callTool("own__process").toolJson().get("pid").asLong();
    assertThat(second.callTool("own__count").errorMessage()).contains("maxIsolatedServers");

    first.http("DELETE").body();

    assertThat(count(second)).isEqualTo("1");
    Wait.eventually(
        () -> assertThat(server.processes()).noneMatch(process -> process.pid() == pid));
  }

  @Test
  void removalEndsEverySessionsProcess() {
    count(connect());
    count(connect());

    live.save(new Config());

    Mocks.awaitNoProcesses(server);
  }

  @Test
  void eachSessionGetsItsOwnSessionAtARemoteServer() {
    Mock remote = sandbox.mock("remote").kind(ServerKind.LEGACY_HTTP).start();
    live.save(new Config().server(remote, "isolation", "session"));
    Client leaving = connect();
    leaving.callTool("remote__echo").result();
    connect().callTool("remote__echo").result();
    List<String> sessions =
        remote.journal().received("tools/call").stream()
            .map(call -> call.header("mcp-session-id"))
            .toList();

    leaving.http("DELETE").body();

    assertThat(sessions).doesNotHaveDuplicates();
    Journal.Event ended = remote.journal().await("request", it -> it.httpMethod().equals("DELETE"));
    assertThat(ended.header("mcp-session-id")).isEqualTo(sessions.get(0));
  }

  private Config isolated() {
    return new Config().server(server, "isolation", "session");
  }

  private static Client connect() {
    return live.gateway().connect(LEGACY);
  }

  private static String count(Client client) {
    return client.callTool("own__count").toolText();
  }
}
