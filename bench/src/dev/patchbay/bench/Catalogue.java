package dev.patchbay.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Checks that Patchbay lists every tool of many servers. */
final class Catalogue {
  static final Call REQUEST = new Call(1, Call.Kind.LIST, "");

  private static final Duration STARTING = Duration.ofMinutes(3);

  private Catalogue() {}

  static boolean isComplete(Json answer, List<Mock> servers) {
    Json tools = answer.get("result").get("tools");
    Set<String> listed = Call.completeTools(tools);
    return tools.exists()
        && servers.stream()
            .flatMap(server -> server.toolNames().stream().map(Patchbay.prefix(server)::concat))
            .allMatch(listed::contains);
  }

  /** Waits until a Patchbay that serves HTTP lists them all. */
  static void await(Gateway gateway, List<Mock> servers) throws IOException {
    if (!Wait.until(STARTING, Duration.ofSeconds(1), () -> isComplete(list(gateway), servers))) {
      throw new Failure("tools were still missing after " + STARTING.toSeconds() + " s");
    }
  }

  private static Json list(Gateway gateway) throws IOException {
    try (HttpConnection connection = new HttpConnection(gateway.port(), Era.MODERN)) {
      connection.send(REQUEST);
      return connection.awaitAnswer();
    }
  }
}
