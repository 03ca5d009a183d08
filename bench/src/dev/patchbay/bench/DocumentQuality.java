package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** SciFact: added with {@code doc add}, and searched through the MCP tool. */
final class DocumentQuality {
  private DocumentQuality() {}

  static void measure(Corpus corpus, Verdicts verdicts) throws IOException {
    Path files = Scratch.folder();
    for (Json article : corpus.abstracts()) {
      Files.writeString(
          files.resolve(article.get("id").string() + ".md"), Corpus.markdown(article));
    }
    verdicts.atMost(
        "SciFact searchable by keywords",
        "%.1f s",
        secondsToAdd(Scratch.folder(), "--no-wait", files.toString()),
        10);
    Path home = Scratch.folder();
    double whole = secondsToAdd(home, files.toString());
    double bare = Double.parseDouble(Backstage.run("time", home));
    verdicts.atMost(
        Verdicts.show(
            "SciFact added and embedded (%.0f s), by the model's bare time (%.0f s)", whole, bare),
        "%.2fx",
        whole / bare,
        1.3);
    try (Conversation gateway = new Conversation(home, "\"builtinTools\": true")) {
      double sum = 0;
      for (Json query : corpus.queries()) {
        sum += ndcg(Corpus.search(gateway, query, ""), query.get("relevant"));
      }
      verdicts.atLeast("SciFact nDCG@10", "%.3f", sum / corpus.queries().size(), 0.72);
    }
  }

  static double secondsToAdd(Path home, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("doc", "add"));
    command.addAll(List.of(arguments));
    long start = System.nanoTime();
    Patchbay.run(home, "warn", command);
    return (System.nanoTime() - start) / 1e9;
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
