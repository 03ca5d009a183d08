package dev.patchbay.bench;

import dev.patchbay.bench.SearchHome.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** SciFact: added with {@code doc add}, and searched through the MCP tool. */
final class DocumentQuality {
  private DocumentQuality() {}

  static void measure(Corpus corpus, Database database, Verdicts verdicts) throws IOException {
    Path files = Scratch.folder();
    for (Json article : corpus.abstracts()) {
      Files.writeString(
          files.resolve(article.get("id").string() + ".md"), Corpus.markdown(article));
    }
    try (SearchHome home = SearchHome.on(database)) {
      double seconds = home.run("doc", "add", "--no-wait", files.toString());
      verdicts.atMost("SciFact searchable by keywords", "%.1f s", seconds, 10);
    }
    try (SearchHome home = SearchHome.on(database)) {
      double whole = home.run("doc", "add", files.toString());
      double bare = bareSeconds(files);
      verdicts.atMost(
          Verdicts.show(
              "SciFact added and embedded (%.0f s), by the model's bare time (%.0f s)",
              whole, bare),
          "%.2fx",
          whole / bare,
          1.3);
      verdicts.atLeast("SciFact nDCG@10", "%.3f", meanNdcg(corpus, home), 0.72);
    }
  }

  private static double bareSeconds(Path files) throws IOException {
    Path home = Scratch.folder();
    secondsToAdd(home, "--no-wait", files.toString());
    return Double.parseDouble(Backstage.run("time", home));
  }

  /** Adds to a home's SQLite store. */
  static double secondsToAdd(Path home, String... arguments) throws IOException {
    String[] command =
        Stream.concat(Stream.of("doc", "add"), Stream.of(arguments)).toArray(String[]::new);
    return new SearchHome(home, Optional.empty()).run(command);
  }

  private static double meanNdcg(Corpus corpus, SearchHome home) throws IOException {
    try (Conversation gateway = new Conversation(home, "\"builtinTools\": true")) {
      double sum = 0;
      for (Json query : corpus.queries()) {
        sum += ndcg(Corpus.search(gateway, query, ""), query.get("relevant"));
      }
      return sum / corpus.queries().size();
    }
  }

  /** Every judgement has grade 1. */
  private static double ndcg(List<Json> results, Json relevant) {
    long judged = relevant.raw().chars().filter(c -> c == ':').count();
    double gained = 0;
    double ideal = 0;
    for (int rank = 0; rank < 10; rank++) {
      double gain = 1 / Math.log(rank + 2);
      ideal += rank < judged ? gain : 0;
      if (rank < results.size()
          && relevant.get(results.get(rank).get("title").string().replace(".md", "")).exists()) {
        gained += gain;
      }
    }
    return gained / ideal;
  }
}
