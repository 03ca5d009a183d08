package dev.patchbay.e2e.playground;

import static dev.patchbay.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Mock;
import java.util.List;

/** The mock server's tools, and the library's. */
final class Tools {
  private Tools() {}

  static ObjectNode readOnly(String name) {
    return object(
        "name",
        name,
        "inputSchema",
        object("type", "object"),
        "annotations",
        object("readOnlyHint", true));
  }

  static List<String> callsTo(Mock server) {
    return server.journal().received("tools/call").stream()
        .map(
            call ->
                call.message().params().path("name").asText()
                    + call.message().params().path("arguments"))
        .toList();
  }

  /** Gives its id. */
  static String addDocument(Client client, String title, String content, String visibility) {
    JsonNode metadata =
        object("model", object("name", "test", "provider", "test"), "visibility", visibility);
    return client
        .callTool(
            "pluggedin_create_document", "title", title, "content", content, "metadata", metadata)
        .result()
        .at("/structuredContent/documentId")
        .asText();
  }
}
