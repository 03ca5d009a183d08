package dev.patchbay.e2e.protocol;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Ways to set up and watch the mocks that several of these suites share. */
final class Servers {
  /** The method source of a test that takes the era of a client and that of a server. */
  static final String ERAS = "dev.patchbay.e2e.protocol.Servers#eras";

  private Servers() {}

  static Stream<Arguments> eras() {
    return Stream.of(Era.values())
        .flatMap(client -> Stream.of(Era.values()).map(server -> Arguments.of(client, server)));
  }

  /** A config with a mock of each kind, named after it, whose entry has these settings. */
  static Config ofEveryKind(Sandbox sandbox, Object... settings) {
    Config config = new Config();
    for (ServerKind kind : ServerKind.values()) {
      config.server(sandbox.mock(kind.name()).kind(kind).start(), settings);
    }
    return config;
  }

  /** Starts a call of a tool that waits for a key, and returns once it is running at the server. */
  static Call hold(Client client, Request request) {
    String token = UUID.randomUUID().toString();
    Call call = client.start(request.meta("progressToken", token));
    client
        .inbox()
        .await("progress", got -> got.params().path("progressToken").asText().equals(token));
    return call;
  }

  /** The tool calls with this text in them that have reached the server. */
  static List<Journal.Event> toolCalls(Mock server, String text) {
    return server.journal().received("tools/call").stream()
        .filter(call -> call.text().contains(text))
        .toList();
  }
}
