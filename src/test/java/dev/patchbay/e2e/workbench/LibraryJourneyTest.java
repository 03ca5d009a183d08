package dev.patchbay.e2e.workbench;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Download;
import dev.patchbay.console.Formats;
import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
class LibraryJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String RUNBOOK =
      """
      # Rolling back a release

      Use this when the error rate **doubles** after a deploy.

      1. Freeze the pipeline.
      2. Run `deploy undo`, and watch the dashboard.

      | Service | Owner |
      |---|---|
      | checkout | payments |
      """;

  private static Visitor operator;
  private static Visitor ann;
  private static Visitor bob;
  private static Client annsModel;

  @BeforeAll
  static void serve() {
    Launch launch = sandbox.patchbay(new Config().set("builtinTools", true));
    String annsKey = launch.succeed("key", "create", "--user", "ann");
    String bobsKey = launch.succeed("key", "create", "--user", "bob");
    Patchbay patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
    ann = Visitor.withKey(patchbay, annsKey);
    bob = Visitor.withKey(patchbay, bobsKey);
    annsModel = patchbay.connect(Era.MODERN, annsKey);
  }

  @Test
  void aBatchOfFilesGoesOnPastThoseThatAreRefused() throws IOException {
    Path folder = sandbox.newFolder();
    Path huge = folder.resolve("huge.txt");
    try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
      file.setLength(64 * 1024 * 1024 + 1);
    }
    Path[] files = {
      huge,
      Sandbox.write(folder.resolve("photo.png"), "not a document"),
      Sandbox.write(folder.resolve(HOSTILE + ".txt"), "A zebra. " + HOSTILE),
      Sandbox.write(folder.resolve("runbook.md"), RUNBOOK)
    };
    Tab tab = Tab.of(sandbox, bob).open("/library?tags=ops").sees("Nothing matches");
    tab.find("#drop summary").click();
    tab.find("#drop [name=tags]").fill("ops, " + HOSTILE);

    tab.find("[type=file]").setInputFiles(files);

    assertThat(tab.find("#uploads .state"))
        .containsText(
            new String[] {"the limit is 64 MiB", ".png is not supported", "Added", "Added"});
    assertThat(tab.find("#found li")).hasCount(2);
    tab.screenshot("library-upload").open("/library").fill("q", "zebra");
    assertThat(tab.find("#found mark")).hasText("zebra");
    assertThat(tab.find("#found li").first()).containsText("A zebra. " + HOSTILE);
    tab.screenshot("library-search").open("/library").screenshot("library").click("runbook.md");
    assertThat(tab.find(".prose strong")).hasText("doubles");
    tab.screenshot("document");
  }

  @Test
  void aDroppedFileIsAddedAndDownloadsAsItCame() throws IOException {
    String html = "<h1>Dropped</h1><script>alert(1)</script><img src='/health' onerror=alert(1)>";
    Tab tab = Tab.of(sandbox, ann).open("/library");

    Object files =
        tab.page()
            .evaluateHandle(
                "html => { const data = new DataTransfer(); data.items.add(new File([html], 'päge.html')); return data; }",
                html);
    tab.find("h1").dispatchEvent("drop", Map.of("dataTransfer", files));
    tab.click("Open");

    assertThat(tab.find(".prose h1")).hasText("Dropped");
    assertThat(tab.find("article img, article script")).hasCount(0);
    Download download = tab.page().waitForDownload(() -> tab.click("Download"));
    assertThat(download.suggestedFilename()).endsWith("ge.html");
    assertThat(Files.readString(download.path())).isEqualTo(html);
    Exchange original = ann.get(download.url().replaceFirst(".*(/library)", "$1"));
    assertThat(original.header("Content-Disposition"))
        .isEqualTo("attachment; filename*=UTF-8''p%C3%A4ge.html");
    assertThat(original.header("Content-Type")).isEqualTo("application/octet-stream");
  }

  @Test
  void versionsShowWhoWroteThemAndCanBeComparedRestoredAndDeleted() {
    String id = create("First line\n\nOld line", "workspace");
    JsonNode metadata =
        object("model", model(), "changeSummary", HOSTILE, "changesFromPrompt", HOSTILE);
    annsModel.callTool(
        "pluggedin_update_document",
        "documentId",
        id,
        "operation",
        "replace",
        "content",
        "First line\n\n`" + HOSTILE + "`",
        "metadata",
        metadata);
    Tab tab = Tab.of(sandbox, operator).open("/library?modelName=" + Formats.inUrl(HOSTILE));
    assertThat(tab.find("#found li:has([href$='" + id + "'])"))
        .containsText(HOSTILE + " (acme) for ann");

    tab.open("/library/document?id=" + id).screenshot("document-hostile").click("Compare");
    assertThat(tab.find(".diff del")).hasText("-Old line");
    assertThat(tab.find(".diff ins")).hasText("+`" + HOSTILE + "`");
    tab.screenshot("compare")
        .click("Version 1")
        .click("Restore this version")
        .sees("Restored version 1");
    assertThat(tab.find("article")).containsText("Old line");
    assertThat(tab.find(".versions li").first()).containsText("operator");

    tab.click("Delete").sees("Deleted '" + HOSTILE + "'.");
    assertThat(ann.get("/library/document?id=" + id).status()).isEqualTo(404);
  }

  @Test
  void aPrivateDocumentIsItsOwnersAloneOnEveryPage() {
    String id = create("The quokka plan", "private");

    assertThat(ann.get("/library?q=quokka").body()).contains(id);
    for (Visitor other : List.of(bob, operator)) {
      assertThat(other.get("/library").body() + other.get("/library?q=quokka").body())
          .doesNotContain(id);
      for (String page : List.of("document", "compare", "original")) {
        assertThat(other.get("/library/" + page + "?id=" + id).status()).isEqualTo(404);
      }
      assertThat(other.post("/library/restore", "id", id, "version", "1").status()).isEqualTo(404);
      assertThat(other.post("/library/delete", "id", id).status()).isEqualTo(404);
    }
  }

  @Test
  void onlyItsAuthorOrAnAdminDeletesASharedDocument() {
    String id = create("Shared with everyone", "workspace");

    assertThat(bob.post("/library/delete", "id", id).status()).isEqualTo(403);
    assertThat(ann.post("/library/delete", "id", id).status()).isEqualTo(303);
  }

  private static JsonNode model() {
    return object("name", HOSTILE, "provider", "acme");
  }

  private static String create(String content, String visibility) {
    JsonNode metadata =
        object("model", model(), "visibility", visibility, "context", HOSTILE, "prompt", HOSTILE);
    return annsModel
        .callTool(
            "pluggedin_create_document",
            "title",
            HOSTILE,
            "content",
            content,
            "tags",
            List.of(HOSTILE),
            "metadata",
            metadata)
        .result()
        .at("/structuredContent/documentId")
        .asText();
  }
}
