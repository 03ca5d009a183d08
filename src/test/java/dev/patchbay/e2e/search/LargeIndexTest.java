package dev.patchbay.e2e.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With too many matches to score them all, and too many documents to list. Nothing is embedded. */
class LargeIndexTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Searcher searcher;

  @BeforeAll
  static void start() throws IOException {
    FakeEndpoint endpoint = sandbox.own(new FakeEndpoint());
    endpoint.status = 503;
    Launch launch =
        sandbox.patchbay(Searcher.withLibrary().set("embeddings", endpoint.settings("any")));
    String[] many =
        IntStream.range(0, 2100)
            .boxed()
            .flatMap(
                i ->
                    Stream.of(
                        i + ".md", "# A\n\nbird\n\n".repeat(5) + (i < 150 ? "quetzal " : "") + i))
            .toArray(String[]::new);
    add(launch, "many", many);
    add(
        launch,
        "few",
        "best.txt",
        "quetzal quetzal bird",
        "plain.txt",
        "One bird, among other words.");
    add(launch, "hidden", "hidden.txt", "quetzal quetzal quetzal bird");
    searcher = new Searcher(launch.stdio().connect(Era.MODERN));
  }

  private static void add(Launch launch, String tag, String... titlesAndTexts) {
    Searcher.succeeded(
        launch.run(
            "doc", "add", "--no-wait", "--tag", tag, Searcher.files(sandbox, titlesAndTexts)));
  }

  @Test
  void theBestInAWideScopeComesFirst() {
    assertThat(searcher.titles("quetzal bird")).hasSize(10).startsWith("hidden.txt", "best.txt");
    assertThat(searcher.titles("quetzal bird", "tags", List.of("many", "few")))
        .hasSize(10)
        .startsWith("best.txt");
  }

  @Test
  void aNarrowScopeIsSearchedByItsCommonWordsToo() {
    assertThat(searcher.titles("quetzal bird", "tags", List.of("few")))
        .containsExactly("best.txt", "plain.txt");
  }
}
