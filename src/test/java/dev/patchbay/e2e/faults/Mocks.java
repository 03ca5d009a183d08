package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Ways to make a mock misbehave, and to see what it has been through. */
final class Mocks {
  private Mocks() {}

  /** The entry of a stdio mock that also has the tools of {@code unruly.js}. */
  static ObjectNode unruly(Mock server) {
    List<String> line = new ArrayList<>(server.command());
    line.set(1, Checkout.NODE_PROJECT.resolve("mock/unruly.js").toString());
    return Config.command(line);
  }

  /** Suspends the mock. Its pipes and sockets stay open, and nothing reads them. */
  static void freeze(Sandbox sandbox, Mock server) {
    for (ProcessHandle process : server.processes()) {
      var kill = new ProcessBuilder("/bin/sh", "-c", "kill -s STOP " + process.pid());
      assertThat(sandbox.start(kill).finish().code()).isZero();
    }
    // A suspended process would sit out the polite signal that comes first.
    sandbox.own(() -> server.processes().forEach(ProcessHandle::destroyForcibly));
  }

  static int starts(Mock server) {
    return server.journal().events("start").size();
  }

  static void awaitNoProcesses(Mock server) {
    Wait.eventually(() -> assertThat(server.processes()).as("processes left").isEmpty());
  }

  /** Starts a call of {@code hold} under a new key, and waits until the server has it. */
  static Held hold(Client client, Mock server) {
    return hold(client, server, "");
  }

  static Held hold(Client client, Mock server, String padding) {
    String key = UUID.randomUUID().toString();
    Call call = client.start(toolCall(server.name() + "__hold", "key", key, "padding", padding));
    server.journal().awaitMessageContaining(key);
    return new Held(server, key, call);
  }

  /** A call that stays in flight until it is released. */
  record Held(Mock server, String key, Call call) {
    /** Fails the test unless the call then gets its answer. */
    void releaseBy(Client client) {
      client.callTool(server.name() + "__release", "key", key).result();
      assertThat(call.reply().toolText()).isEqualTo(key);
    }

    long timesReceived() {
      return server.journal().received("tools/call").stream()
          .filter(event -> event.text().contains(key))
          .count();
    }
  }
}
