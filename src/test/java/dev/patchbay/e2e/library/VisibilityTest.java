package dev.patchbay.e2e.library;

import static dev.patchbay.e2e.library.Reader.uriOf;
import static dev.patchbay.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Who sees and changes what. An author and a colleague share a workspace, and an outsider has
 * another.
 */
class VisibilityTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;
  private static Reader author;
  private static Reader colleague;
  private static Reader outsider;
  private static String personal;
  private static String shared;
  private static String open;

  @BeforeAll
  static void start() {
    Launch launch =
        sandbox.patchbay(
            Reader.withLibrary().set("workspaces", json("{'other':{'mcpServers':{}}}")));
    String authors = Reader.newKey(launch, "--user", "author");
    String colleagues = Reader.newKey(launch, "--user", "colleague");
    // The same name in another workspace is another user.
    String outsiders = Reader.newKey(launch, "--user", "author", "--workspace", "other");
    gateway = launch.options("--public-listing").serve();
    author = Reader.withKey(gateway, authors);
    colleague = Reader.withKey(gateway, colleagues);
    outsider = Reader.withKey(gateway, outsiders);
    personal = author.create("Memo personal", "My walrus.");
    shared =
        author.create(
            "Memo shared", "Our walrus.", "visibility", "workspace", "parentDocumentId", personal);
    open =
        author.create(
            "Memo open", "Everyone's walrus.", "visibility", "public", "parentDocumentId", shared);
  }

  @Test
  void searchesListsAndCountsHoldOnlyWhatTheCallerMaySee() {
    Map.of(
            author,
            List.of("Memo open", "Memo personal", "Memo shared"),
            colleague,
            List.of("Memo open", "Memo shared"),
            outsider,
            List.of("Memo open"))
        .forEach(
            (reader, titles) -> {
              JsonNode memos = json("{'searchQuery':'memo'}");
              assertThat(reader.titlesWith("walrus")).containsExactlyInAnyOrderElementsOf(titles);
              assertThat(reader.listed("searchQuery", "memo")).isEqualTo(titles);
              assertThat(
                      reader
                          .facts("list_documents", "filters", memos, "limit", 1)
                          .get("total")
                          .asInt())
                  .isEqualTo(titles.size());
              assertThat(
                      reader
                          .facts("rag_query", "query", "walrus", "filters", memos)
                          .get("total")
                          .asInt())
                  .isEqualTo(titles.size());
            });
  }

  @Test
  void forbiddenLooksLikeUnknown() {
    String unknown = UUID.randomUUID().toString();
    List<Function<String, Message>> attempts =
        List.of(
            id -> colleague.call("get_document", "documentId", id, "includeVersions", true),
            id -> colleague.update(id, "append", "Mine now."),
            id ->
                colleague.call(
                    "create_document",
                    "title",
                    "t",
                    "content",
                    "A child.",
                    "metadata",
                    Reader.byModel("Ink", "parentDocumentId", id)),
            id -> colleague.client().readResource(uriOf(id)),
            id -> colleague.client().readResource(uriOf(id) + "/versions/1"),
            id -> outsider.client().readResource(uriOf(id) + "/original"));

    assertThat(attempts)
        .allSatisfy(
            attempt ->
                assertThat(attempt.apply(personal).error().toString().replace(personal, unknown))
                    .isEqualTo(attempt.apply(unknown).error().toString()));
    assertThat(author.client().readResource(uriOf(personal)).resourceText())
        .isEqualTo("My walrus.");
  }

  @Test
  void relativesAreShownOnlyToThoseWhoSeeThem() {
    String draft = colleague.create("Draft", "A reply.", "parentDocumentId", shared);

    assertThat(author.get(shared).get("parentDocumentId").asText()).isEqualTo(personal);
    assertThat(author.get(shared).toString()).contains(open).doesNotContain(draft);
    assertThat(colleague.get(shared).toString()).contains(open, draft).doesNotContain(personal);
    assertThat(outsider.get(open).toString()).doesNotContain(shared);
  }

  @Test
  void deduplicationRevealsNothingHidden() {
    String hidden = author.create("Salary", "The figure is 7.");

    assertThat(colleague.create("Guess", "The figure is 7.")).isNotEqualTo(hidden);
    assertThat(colleague.create("Copy", "Our walrus.")).isEqualTo(shared);
  }

  @Test
  void aWorkspaceChangesItsDocumentsAndOnlyTheOwnerWhoSeesThem() {
    String id = author.create("Notice", "Doors open at nine.", "visibility", "public");

    colleague.update(id, "append", "Bring a coat.").result();

    assertThat(outsider.update(id, "replace", "Cancelled.").errorMessage()).contains("read-only");
    assertThat(colleague.update(id, "append", "Hush.", "visibility", "personal").errorMessage())
        .contains("owner");
    assertThat(outsider.get(id).at("/versions/0/attribution/user").asText()).isEqualTo("colleague");
    author.update(id, "append", "Hush.", "visibility", "personal").result();
    assertThat(outsider.call("get_document", "documentId", id).errorMessage())
        .contains("no document");
  }

  @Test
  void resourceListsHoldWhatTheWholeWorkspaceMaySeeAndStrangersGetNone() {
    Wait.eventually(
        () ->
            assertThat(author.resourceNames())
                .contains("Memo shared", "Memo open")
                .doesNotContain("Memo personal"));
    Wait.eventually(
        () ->
            assertThat(outsider.resourceNames())
                .contains("Memo open")
                .doesNotContain("Memo shared"));

    assertThat(
            Json.each(
                author.client().list("resources/templates/list", "resourceTemplates"),
                "uriTemplate"))
        .contains(uriOf("{id}"));
    assertThat(new Reader(gateway.connect(Era.MODERN)).resourceNames()).isEmpty();
  }

  @Test
  void clientsHearOfANewSharedDocument() {
    colleague.client().listen();
    colleague.resourceNames();

    author.create("Bulletin", "News for all.", "visibility", "workspace");

    colleague.client().inbox().await("notifications/resources/list_changed");
    Wait.eventually(() -> assertThat(colleague.resourceNames()).contains("Bulletin"));
  }
}
