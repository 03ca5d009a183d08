package dev.patchbay.e2e.search;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;

/** A client that searches documents and tools. */
record Searcher(Client client) {
  static Config withLibrary() {
    return Config.of().set("builtinTools", true);
  }

  static Child.Exit succeeded(Child.Exit exit) {
    assertThat(exit.code()).as(exit.stderr()).isZero();
    return exit;
  }

  /** Takes titles and texts in turn, and gives their folder. */
  static String files(Sandbox sandbox, String... titlesAndTexts) {
    Path folder = sandbox.newFolder();
    for (int i = 0; i < titlesAndTexts.length; i += 2) {
      Sandbox.write(folder.resolve(titlesAndTexts[i]), titlesAndTexts[i + 1]);
    }
    return folder.toString();
  }

  Message search(String query, Object... filters) {
    return client.callTool(
        "pluggedin_search_documents", "query", query, "filters", object(filters));
  }

  JsonNode results(String query, Object... filters) {
    return search(query, filters).result().requiredAt("/structuredContent/results");
  }

  List<String> titles(String query, Object... filters) {
    return Json.each(results(query, filters), "title");
  }

  JsonNode find(String query) {
    return client.callTool("patchbay_find_tools", "query", query).result().get("structuredContent");
  }

  List<String> tools(String query) {
    return Json.each(find(query).get("tools"), "name");
  }
}
