package dev.patchbay.e2e.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the built-in model and the keywords find together. */
class RankingTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Searcher searcher;

  @BeforeAll
  static void start() {
    Launch launch = sandbox.patchbay(Searcher.withLibrary());
    String folder =
        Searcher.files(
            sandbox,
            "a.txt",
            "The physician prescribed antibiotics for the infection.",
            "b.txt",
            "Restart the proxy after ERR_CONN_42, then check foo.bar-baz.",
            "c.txt",
            "ERR_CONN_43 is an err of conn number 42; baz, bar and foo are fine.",
            "d.txt",
            "Crème brûlée at the Straßencafé.",
            "e.txt",
            "数据库连接失败时请重试。",
            "f.txt",
            "東京タワーの観光案内です。",
            "g.md",
            "# Start\n\nHello.\n\n# Birds\n\n"
                + "Sparrows hop about. ".repeat(300)
                + "A quetzal flew by.");
    Searcher.succeeded(launch.run("doc", "add", folder));
    searcher = new Searcher(launch.stdio().connect(Era.MODERN));
  }

  @ParameterizedTest
  @CsvSource({
    "prescribing,  a.txt, **prescribed**",
    "ERR_CONN_42,  b.txt, **ERR_CONN_42**",
    "foo.bar-baz,  b.txt, **foo.bar-baz**",
    "creme brulee, d.txt, **Crème** **brûlée**",
    "strassencafe, d.txt, **Straßencafé**",
    "连接,          e.txt, 数据库**连接**失败",
    "タワー,        f.txt, 東京**タワー**の",
    "京,           f.txt, 東**京**",
    "quetzal,      g.md,  A **quetzal** flew by.",
  })
  void wordsAreFoundInAnyFormAndMarked(String query, String title, String snippet) {
    JsonNode best = searcher.results(query).get(0);

    assertThat(best.get("title").asText()).isEqualTo(title);
    assertThat(best.get("snippet").asText()).contains(snippet);
  }

  @Test
  void meaningIsFoundWithNoWordInCommon() {
    assertThat(searcher.titles("doctor gives medicine")).first().isEqualTo("a.txt");
  }

  @Test
  void aLongDocumentIsFoundOnceWithItsHeading() {
    assertThat(searcher.titles("sparrows")).containsOnlyOnce("g.md");
    assertThat(searcher.results("sparrows").get(0).get("heading").asText()).contains("Birds");
  }

  @ParameterizedTest
  @ValueSource(strings = {"quarterly mortgage interest rates", "火山喷发", "?!"})
  void whatMatchesNothingFindsNothing(String query) {
    assertThat(searcher.titles(query)).isEmpty();
  }

  @Test
  void aPoorMatchScoresLow() {
    JsonNode best = searcher.results("quarterly mortgage interest rates by proxy").get(0);

    assertThat(best.get("score").asDouble()).isLessThan(0.5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"quetzal", "NOT quetzal", "label:quetzal*", "NEAR(quetzal", "^quetzal' --"})
  void aQueryIsNeverSyntax(String query) {
    assertThat(searcher.titles(query)).first().isEqualTo("g.md");
  }
}
