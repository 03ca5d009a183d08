package dev.patchbay.e2e.library;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One folder of good and bad files is added once, and then read by a keyless client. */
class FilesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String FRENCH =
      "Le café est très apprécié à Montréal – même l’été, pour 5 €.";

  private static Launch launch;
  private static Path folder;
  private static Child.Exit added;
  private static Map<String, JsonNode> reports;
  private static Reader reader;

  @BeforeAll
  static void addFolder() throws Exception {
    launch = sandbox.patchbay(Reader.withLibrary());
    folder = launch.folder().resolve("docs");
    writeGoodFiles();
    writeBadFiles();
    Path outside = Sandbox.write(launch.folder().resolve("outside/secret.txt"), "A hidden stoat.");
    Files.createSymbolicLink(folder.resolve("link.txt"), outside);
    Files.createSymbolicLink(folder.resolve("linked"), outside.getParent());
    write(".git/notes.txt", "A dotted stoat.");
    write(
        "entity.xml",
        "<!DOCTYPE a [<!ENTITY x SYSTEM '" + outside.toUri() + "'>]><a>Before &x; after</a>");
    added =
        launch.run(
            "doc", "add", "docs", "missing.md", "--json", "--no-wait", "--visibility", "personal");
    reports =
        Json.parse(added.stdout())
            .valueStream()
            .collect(
                Collectors.toMap(
                    report -> Path.of(report.get("file").asText()).getFileName().toString(),
                    report -> report));
    reader = new Reader(launch.serve().connect(Era.MODERN));
  }

  private static void writeGoodFiles() throws IOException {
    write(
        "deep/er/guide.MD",
        "---\r\ntitle: x\r\n---\r\nUsage\r\n=====\r\n```\r\n# not a heading\r\n```\r\nFeed the marmot.\r\n");
    write("README", "A plain quokka.");
    write("data.json", "{\"note\": \"first\\nalpaca\"} // saved by an editor");
    write(
        "feed.xml",
        "<?xml version='1.0' encoding='ISO-8859-1'?><a><b>first</b><c kind='vole'>second</c></a>");
    write(
        "page.html",
        "<title>T</title><script>stoat()</script><h2>Care &amp; food</h2><div>first</div><div>otter</div>");
    write("table.csv", "\uFEFFname;legs\r\nbadger;4\r\n");
    Files.write(
        folder.resolve("report.pdf"), Samples.pdf(null, "The cover.", "All about the dugong."));
    Files.write(folder.resolve("restricted.pdf"), Samples.pdf("", "A pangolin."));
    Files.write(folder.resolve("letter.docx"), Samples.word("Sightings", "We saw a narwhal."));
    Files.write(folder.resolve("utf16.txt"), ("\uFEFF" + FRENCH).getBytes(UTF_16LE));
    Files.write(folder.resolve("ansi.txt"), FRENCH.getBytes("windows-1252"));
    write("late.txt", "\033[1mPlain words. ".repeat(2000) + FRENCH);
  }

  private static void writeBadFiles() throws Exception {
    Files.write(folder.resolve("locked.pdf"), Samples.pdf("secret", "Hidden."));
    Files.write(folder.resolve("locked.docx"), Samples.encrypted(Samples.word("A", "B")));
    Files.write(folder.resolve("swollen.docx"), Samples.swollen(Samples.word("A", "B")));
    Files.write(folder.resolve("scan.pdf"), Samples.pdf(null, ""));
    Files.write(folder.resolve("cut.pdf"), Arrays.copyOf(Samples.pdf(null, "Lost."), 60));
    Files.write(folder.resolve("binary.txt"), new byte[] {1, 0, 2, 0, 0, 3});
    write("cut.docx", "PK\3\4 and no more");
    write("cut.xml", "<a><b></a>");
    write("photo.png", "pixels");
    write("empty.md", "");
    write("long.txt", "word ".repeat(2_100_000));
    try (RandomAccessFile sparse =
        new RandomAccessFile(folder.resolve("huge.pdf").toFile(), "rw")) {
      sparse.setLength(1L << 30);
    }
  }

  private static Path write(String name, String text) {
    return Sandbox.write(folder.resolve(name), text);
  }

  private static String idOf(String file) {
    assertThat(reports.get(file).path("error").asText()).isEmpty();
    return reports.get(file).get("id").asText();
  }

  @ParameterizedTest
  @CsvSource({
    "guide.MD, marmot, Usage, ''",
    "README, quokka, '', ''",
    "data.json, alpaca, '', ''",
    "feed.xml, vole, '', ''",
    "page.html, otter, Care & food, ''",
    "table.csv, badger, '', ''",
    "report.pdf, dugong, '', 2",
    "restricted.pdf, pangolin, '', 1",
    "letter.docx, narwhal, Sightings, ''",
  })
  void eachFormatIsFoundWithItsPlace(String file, String word, String heading, String page) {
    JsonNode best = reader.search(word, "source", "upload").path(0);

    assertThat(best.path("id").asText()).isEqualTo(idOf(file));
    assertThat(best.get("title").asText()).isEqualTo(file);
    assertThat(best.get("snippet").asText()).contains("**" + word + "**");
    assertThat(best.path("heading").asText()).isEqualTo(heading);
    assertThat(best.path("page").asText()).isEqualTo(page);
  }

  @ParameterizedTest
  @ValueSource(strings = {"utf16.txt", "ansi.txt", "late.txt"})
  void textReadsTheSameInTheUsualEncodings(String file) {
    assertThat(reader.get(idOf(file)).get("content").asText())
        .endsWith(FRENCH)
        .doesNotContain("\uFEFF");
  }

  @ParameterizedTest
  @CsvSource({
    "locked.pdf, encrypted",
    "locked.docx, encrypted",
    "scan.pdf, scanned",
    "cut.pdf, corrupt",
    "cut.docx, corrupt",
    "cut.xml, corrupt",
    "binary.txt, not text",
    "photo.png, .png is not supported",
    "empty.md, empty",
    "huge.pdf, 64 MiB",
    "long.txt, text is too large",
    "swollen.docx, unpacked",
    "missing.md, no such file",
  })
  void aFileThatCannotBeAddedIsNamedWithTheCause(String file, String cause) {
    assertThat(added.stderr().lines())
        .anySatisfy(line -> assertThat(line).containsSubsequence(file + ": ", cause));
    assertThat(added.stderr()).doesNotContain("\tat ", "ERROR");
    assertThat(added.code()).isEqualTo(1);
  }

  @Test
  void nothingIsTakenFromLinksDotFilesEntitiesOrScripts() {
    assertThat(reports).doesNotContainKeys("link.txt", "secret.txt", "notes.txt");
    assertThat(reader.search("Before", "searchQuery", "entity").at("/0/snippet").asText())
        .contains("after");
    assertThat(reader.titlesWith("stoat")).isEmpty();
  }

  @Test
  void originalBytesComeBack() throws IOException {
    String uri = Reader.uriOf(idOf("report.pdf"));

    assertThat(
            reader
                .client()
                .readResource(uri + "/original")
                .result()
                .at("/contents/0/blob")
                .binaryValue())
        .isEqualTo(Files.readAllBytes(folder.resolve("report.pdf")));
    assertThat(reader.client().readResource(uri).resourceText())
        .isEqualTo("The cover.\n\nAll about the dugong.");
    assertThat(launch.run("doc", "show", idOf("table.csv"), "--original").stdout())
        .isEqualToNormalizingNewlines(Files.readString(folder.resolve("table.csv")));
    assertThat(reader.update(idOf("report.pdf"), "append", "More.").errorMessage()).contains("PDF");
  }

  @Test
  void aFileIsAddedChangedFoundShownAndRemoved() {
    write("cycle/plan.md", "Buy a yak.");
    write("cycle/same.md", "Keep the emu.");
    String id =
        Json.parse(
                Reader.succeeded(
                    launch.run("doc", "add", "docs/cycle", "--tag", "farm", "--json", "--no-wait")))
            .at("/0/id")
            .asText();
    write("cycle/plan.md", "Buy a \033[31m zebu.");
    write("cycle/twin.md", "Keep the emu.");

    Child.Exit again = launch.run("doc", "add", "docs/cycle/");

    assertThat(Reader.succeeded(again))
        .containsPattern(id + " +updated +2 +workspace")
        .containsPattern("unchanged .*same.md")
        .containsPattern("duplicate .*twin.md");
    assertThat(Reader.succeeded(launch.run("search", "zebu", "--tag", "farm")))
        .contains("1. plan.md", "**zebu**")
        .doesNotContain("\033");
    assertThat(Reader.succeeded(launch.run("doc", "show", id)))
        .contains("Tags: farm", "Version: 2", "zebu")
        .doesNotContain("\033");

    Reader.succeeded(launch.run("doc", "remove", id));

    assertThat(Reader.succeeded(launch.run("doc", "list", "--tag", "farm")))
        .contains("same.md")
        .doesNotContain("plan.md");
    assertThat(reader.titlesWith("zebu")).isEmpty();
  }
}
