package dev.patchbay.e2e.library;

import static dev.patchbay.e2e.library.Reader.byModel;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Creating, finding and changing documents. The tests share a library, and keep to their own words.
 */
class DocumentToolsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Launch launch;
  private static Reader reader;

  @BeforeAll
  static void start() {
    launch = sandbox.patchbay(Reader.withLibrary());
    reader = new Reader(launch.stdio().connect(Era.LEGACY));
  }

  private static Message callAsWritten(String tool, String arguments) {
    return reader.client().request("tools/call", "name", tool, "arguments", json(arguments));
  }

  @Test
  void pluggedInExamplesWorkAsWritten() {
    reader.facts(
        "create_document",
        "title",
        "Blueprint",
        "content",
        "The system architecture has three tiers.",
        "tags",
        List.of("architecture"),
        "metadata",
        object(
            "model",
            object("name", "Claude 3 Opus", "provider", "Anthropic"),
            "prompt",
            "Describe the system"));
    reader.create(
        "Rollout", "# Steps\nProduction rollout starts with a canary.", "visibility", "workspace");

    Message byLineage =
        callAsWritten(
            "pluggedin_rag_query",
            """
        {"query": "System architecture blueprint",
         "filters": {"modelName": "Claude 3 Opus", "source": "ai_generated", "tags": ["architecture", "design"]}}""");
    Message broad =
        callAsWritten(
            "pluggedin_rag_query",
            """
        {"query": "Production rollout procedures", "filters": {"dateFrom": "2024-01-01", "visibility": "workspace"}}""");
    Message created =
        callAsWritten(
            "pluggedin_create_document",
            """
        {"title": "Q3 Performance Review Synthesis", "content": "# Market Performance\\n\\nKey insights and projections...",
         "format": "md", "tags": ["finance", "quarterly"],
         "metadata": {"model": {"name": "Gemini 1.5 Pro", "provider": "Google"}}}""");

    JsonNode results = byLineage.result().at("/structuredContent/results");
    assertThat(Json.each(results, "title")).containsExactly("Blueprint");
    assertThat(results.at("/0/snippet").asText()).contains("**architecture**");
    assertThat(results.at("/0/score").asDouble()).isBetween(0.01, 1.0);
    assertThat(results.at("/0/attribution"))
        .isEqualTo(
            json(
                "{'model':'Claude 3 Opus','provider':'Anthropic','prompt':'Describe the system','user':'operator'}"));
    assertThat(broad.toolText()).contains("1. Rollout", "Heading: Steps", "starts with a canary.");
    assertThat(created.toolText())
        .contains("ID: ", "Title: Q3 Performance Review Synthesis", "URL: pluggedin://documents/");
    assertThat(reader.titlesWith("projections")).containsExactly("Q3 Performance Review Synthesis");
  }

  @Test
  void eachFilterNarrowsListsAndSearches() {
    String id =
        reader
            .facts(
                "create_document",
                "title",
                "Étude 100%",
                "content",
                "An okapi.",
                "tags",
                List.of("Zoo"),
                "category",
                "research",
                "metadata",
                byModel("Ink"))
            .get("id")
            .asText();
    String made = reader.get(id).get("createdAt").asText();
    String day = made.substring(0, 10);
    Map<ObjectNode, ObjectNode> hitsAndMisses =
        Map.of(
            object("modelName", "INK"), object("modelName", "In"),
            object("modelProvider", "ink labs"), object("modelProvider", "Ink"),
            object("source", "all"), object("source", "upload"),
            object("category", "research"), object("category", "code"),
            object("visibility", "personal"), object("visibility", "public"),
            object("dateFrom", day, "dateTo", day), object("dateTo", "2020-01-01 09:30"),
            object("dateFrom", made, "dateTo", made), object("dateFrom", day + "T23:59:59-01:00"),
            object("searchQuery", "100% étude"), object("searchQuery", "1_0"),
            object("tags", List.of("farm", "zoo")), object("tags", List.of("farm")));

    hitsAndMisses.forEach(
        (hit, miss) -> {
          assertThat(idsFor(hit)).as("%s", hit).allMatch(ids -> ids.contains(id));
          assertThat(idsFor(miss)).as("%s", miss).noneMatch(ids -> ids.contains(id));
        });
  }

  private static List<List<String>> idsFor(JsonNode filters) {
    return List.of(
        Json.each(
            reader.facts("list_documents", "filters", filters, "limit", 100).get("documents"),
            "id"),
        Json.each(
            reader.facts("search_documents", "query", "okapi", "filters", filters).get("results"),
            "id"));
  }

  @Test
  void filtersApplyBeforeTheBestAreCut() {
    for (int i = 0; i < 12; i++) {
      reader.create("Heron " + i, "heron heron heron " + i);
    }
    reader.facts(
        "create_document",
        "title",
        "Aside",
        "content",
        "Tax law, and once a heron.",
        "tags",
        List.of("aside"),
        "metadata",
        byModel("Ink"));

    assertThat(reader.titlesWith("heron")).hasSize(10).doesNotContain("Aside");
    assertThat(reader.titlesWith("heron", "tags", List.of("aside"))).containsExactly("Aside");
    JsonNode page =
        reader.facts(
            "list_documents",
            "filters",
            object("searchQuery", "heron"),
            "sort",
            "title",
            "limit",
            2,
            "offset",
            1);
    assertThat(Json.each(page.get("documents"), "title")).containsExactly("Heron 1", "Heron 10");
    assertThat(page.get("total").asInt()).isEqualTo(12);
  }

  @Test
  void mistakesAreNamed() {
    assertThat(
            reader
                .call("rag_query", "query", "x", "filters", object("dateFrom", "01/02/2024"))
                .errorMessage())
        .contains("dateFrom is '01/02/2024'", "2024-01-31");
    assertThat(reader.call("list_documents", "filters", object("tag", "x")).errorMessage())
        .contains("no filter 'tag'");
    assertThat(
            reader
                .call(
                    "create_document",
                    "title",
                    "t",
                    "content",
                    "{\"a\":",
                    "format",
                    "json",
                    "metadata",
                    byModel("Ink"))
                .errorMessage())
        .contains("not JSON");
    assertThat(
            reader
                .call("create_document", "title", " ", "content", "x", "metadata", byModel("Ink"))
                .errorMessage())
        .contains("title");
  }

  @Test
  void sameContentGivesTheExistingDocument() {
    String first = reader.create("Original", "The same words.");

    JsonNode second =
        reader.facts(
            "create_document",
            "title",
            "Copy",
            "content",
            "The same words.",
            "metadata",
            byModel("Ink"));

    assertThat(second.get("documentId").asText()).isEqualTo(first);
    assertThat(second.get("duplicate").asBoolean()).isTrue();
    assertThat(reader.listed()).doesNotContain("Copy");
  }

  @Test
  void everyVersionHasItsAuthorAndDiffAndCanBeRestored() {
    String id = reader.create("Log", "ibis");
    reader.update(id, "append", "tapir").result();
    reader.update(id, "prepend", "gecko").result();
    assertThat(reader.get(id).get("content").asText()).isEqualTo("gecko\n\nibis\n\ntapir");
    reader
        .update(
            id,
            "replace",
            "lemur",
            "changeSummary",
            "Start again",
            "changesFromPrompt",
            "Shorten it")
        .result();

    JsonNode latest = reader.get(id).at("/versions/0");
    assertThat(latest.get("attribution"))
        .isEqualTo(
            json(
                "{'model':'Reed','provider':'Reed Labs','prompt':'Shorten it','user':'operator'}"));
    assertThat(latest.at("/contentDiff/diff").asText()).contains("-gecko", "+lemur");
    assertThat(latest.at("/contentDiff/deletions").asInt()).isEqualTo(5);
    assertThat(reader.titlesWith("tapir")).isEmpty();
    assertThat(Reader.succeeded(launch.run("doc", "diff", id, "1", "2")))
        .contains("--- version 1", " ibis", "+tapir");

    Reader.succeeded(launch.run("doc", "restore", id, "2"));

    assertThat(reader.titlesWith("tapir")).containsExactly("Log");
    assertThat(reader.client().readResource(Reader.uriOf(id) + "/versions/4").resourceText())
        .isEqualTo("lemur");
    assertThat(Reader.succeeded(launch.run("doc", "history", id)))
        .containsSubsequence("Restored version 2", "Reed", "Start again", "Quill");
  }

  @Test
  void updatesAtOnceFromTwoProcessesLoseNothing() {
    String id = reader.create("Minutes", "Present:");
    List<Client> clients = List.of(reader.client(), launch.stdio().connect(Era.MODERN));
    List<String> lines = IntStream.range(0, 20).mapToObj(i -> "guest " + i).toList();

    IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                clients
                    .get(i % 2)
                    .start(
                        Request.toolCall(
                            "pluggedin_update_document",
                            "documentId",
                            id,
                            "operation",
                            "append",
                            "content",
                            lines.get(i))))
        .toList()
        .forEach(call -> call.reply().result());

    JsonNode document = reader.get(id);
    assertThat(document.get("content").asText().lines()).containsAll(lines);
    assertThat(document.get("versions")).hasSize(21);
  }

  @Test
  void progressRisesUntilTheDocumentIsEmbedded() {
    reader
        .client()
        .request(
            Request.toolCall(
                    "pluggedin_create_document",
                    "title",
                    "Watched",
                    "content",
                    "A kettle.",
                    "metadata",
                    byModel("Ink"))
                .meta("progressToken", "kettle"))
        .result();

    List<Integer> steps =
        reader.client().inbox().withMethod("notifications/progress").stream()
            .map(step -> step.params().get("progress").asInt())
            .toList();
    assertThat(steps).hasSizeGreaterThan(1).isSorted().doesNotHaveDuplicates();
  }
}
