package dev.patchbay.e2e.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("postgres")
class SameScoresTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final List<String> WORDS =
      List.of(
          "water river boat harbour café ERR_CONN_42 数据库 engine sailor storm rope".split(" ", -1));

  private final Random random = new Random(7);

  @Test
  void bothDatabasesGiveTheSameResultsWithTheSameScores() {
    String folder =
        Searcher.files(
            sandbox,
            IntStream.range(0, 120)
                .boxed()
                .flatMap(i -> Stream.of(i + ".md", "# " + words(1) + "\n\n" + words(1 + i % 12)))
                .toArray(String[]::new));
    Searcher sqlite = searcher(sandbox.patchbay(Searcher.withLibrary()), folder);
    Searcher postgres =
        searcher(
            Postgres.shared().newDatabase(sandbox).usedBy(sandbox.patchbay(Searcher.withLibrary())),
            folder);

    for (String query :
        List.of("water storm", "sailors in a cafe", "ERR_CONN_42", "数据", "a ship")) {
      for (String fact : List.of("title", "score")) {
        assertThat(Json.each(postgres.results(query), fact))
            .as(query)
            .hasSize(10)
            .isEqualTo(Json.each(sqlite.results(query), fact));
      }
    }
  }

  /** The first of the words are common, and the last are rare. */
  private String words(int count) {
    return Stream.generate(() -> WORDS.get(random.nextInt(1 + random.nextInt(WORDS.size()))))
        .limit(count)
        .collect(Collectors.joining(" "));
  }

  private static Searcher searcher(Launch launch, String folder) {
    Searcher.succeeded(launch.run("doc", "add", folder));
    return new Searcher(launch.stdio().connect(Era.MODERN));
  }
}
