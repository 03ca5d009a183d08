package dev.patchbay.e2e.library;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import java.util.List;
import java.util.stream.Stream;

/** A client of the document tools. Arguments are keys and values in turn. */
record Reader(Client client) {
  static Config withLibrary(Mock... servers) {
    return Config.of(servers).set("builtinTools", true);
  }

  static Reader withKey(Patchbay gateway, String key) {
    return new Reader(
        gateway.client(Era.MODERN).header("Authorization", "Bearer " + key).connect());
  }

  static String newKey(Launch launch, String... options) {
    return succeeded(
            launch.run(
                Stream.concat(Stream.of("key", "create"), Stream.of(options))
                    .toArray(String[]::new)))
        .strip();
  }

  /** Gives stdout. */
  static String succeeded(Child.Exit exit) {
    assertThat(exit.code()).as(exit.stderr()).isZero();
    return exit.stdout();
  }

  static ObjectNode byModel(String name, Object... more) {
    return object("model", object("name", name, "provider", name + " Labs")).setAll(object(more));
  }

  static String uriOf(String id) {
    return "pluggedin://documents/" + id;
  }

  Message call(String tool, Object... arguments) {
    return client.callTool("pluggedin_" + tool, arguments);
  }

  JsonNode facts(String tool, Object... arguments) {
    return call(tool, arguments).result().get("structuredContent");
  }

  /** Gives the document's ID. */
  String create(String title, String content, Object... metadata) {
    return facts(
            "create_document",
            "title",
            title,
            "content",
            content,
            "metadata",
            byModel("Quill", metadata))
        .get("documentId")
        .asText();
  }

  Message update(String id, String operation, String content, Object... metadata) {
    return call(
        "update_document",
        "documentId",
        id,
        "operation",
        operation,
        "content",
        content,
        "metadata",
        byModel("Reed", metadata));
  }

  JsonNode get(String id) {
    return facts("get_document", "documentId", id, "includeContent", true, "includeVersions", true);
  }

  JsonNode search(String query, Object... filters) {
    return facts("search_documents", "query", query, "filters", object(filters)).get("results");
  }

  /** The titles of the results that have the word itself, and not just a like meaning. */
  List<String> titlesWith(String word, Object... filters) {
    return search(word, filters)
        .valueStream()
        .filter(result -> result.get("snippet").asText().contains("**" + word + "**"))
        .map(result -> result.get("title").asText())
        .toList();
  }

  List<String> listed(Object... filters) {
    return Json.each(
        facts("list_documents", "filters", object(filters), "sort", "title").get("documents"),
        "title");
  }

  List<String> resourceNames() {
    return Json.each(client.list("resources/list", "resources"), "name");
  }
}
