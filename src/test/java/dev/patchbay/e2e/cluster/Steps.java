package dev.patchbay.e2e.cluster;

import static dev.patchbay.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Request;
import java.util.List;

/** What the clients of these suites have in common. */
final class Steps {
  static final String ELICIT = "elicitation/create";
  static final String UPDATED = "notifications/resources/updated";

  private Steps() {}

  /** A client that goes on with another's session, at any node. */
  static Client resume(Client opener, Client next) {
    return next.header("Mcp-Session-Id", opener.sessionId());
  }

  static int statusOfPing(Client client) {
    return client.start(Request.of("ping")).exchange().status();
  }

  static JsonNode named(String name) {
    return object("action", "accept", "content", object("name", name));
  }

  static long pid(Client client, String server) {
    return client.callTool(server + "__process").toolJson().get("pid").asLong();
  }

  /** Has a server log at two levels, and gives those that reach the client. */
  static List<String> logLevelsOf(Client client, String server) {
    Call call =
        client.start(Request.toolCall(server + "__log", "levels", List.of("info", "error")));
    call.reply().result();
    return call.exchange().inbox().withMethod("notifications/message").stream()
        .map(log -> log.params().path("level").asText())
        .toList();
  }

  /** The updates on a stream, up to and including the one of this URI. */
  static List<String> updatesOf(Exchange stream, String last) {
    stream
        .inbox()
        .await("update of " + last, got -> got.params().path("uri").asText().equals(last));
    return stream.inbox().withMethod(UPDATED).stream()
        .map(got -> got.params().path("uri").asText())
        .toList();
  }

  static long callsWith(Mock server, String text) {
    return server.journal().received("tools/call").stream()
        .filter(call -> call.text().contains(text))
        .count();
  }
}
