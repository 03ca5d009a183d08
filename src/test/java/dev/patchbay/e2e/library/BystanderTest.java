package dev.patchbay.e2e.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the library leaves alone. */
@Tag("node")
class BystanderTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void theOnlyServerWithResourcesStillGetsEveryUnlistedUri() {
    Mock files = sandbox.mock("files").resources("file:///a").start();
    Client client = sandbox.patchbay(Reader.withLibrary(files)).stdio().connect(Era.LEGACY);

    assertThat(client.readResource("file:///unlisted").errorMessage())
        .isEqualTo("No such resource");
  }

  @Test
  void nothingLoadsUntilItIsNeeded() throws IOException {
    Launch launch = sandbox.patchbay(Reader.withLibrary());
    Path loaded = launch.folder().resolve("classes.log");
    Reader reader =
        new Reader(
            launch
                .env("PATCHBAY_JAVA_OPTS", "-Xlog:class+load:file=" + loaded)
                .stdio()
                .connect(Era.LEGACY));

    assertThat(reader.resourceNames()).isEmpty();
    assertThat(reader.client().toolNames()).contains("pluggedin_rag_query");
    assertThat(Files.readString(loaded))
        .contains("DocumentShelf")
        .doesNotContain("org.commonmark", "library.FeedReader", "library.TimeLimit");

    reader.create("Note", "# Just Markdown");

    assertThat(Files.readString(loaded))
        .contains("org.commonmark")
        .doesNotContain("org.apache.tika", "org.apache.pdfbox", "org.apache.poi");
  }
}
