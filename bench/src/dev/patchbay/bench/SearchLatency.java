package dev.patchbay.bench;

import dev.patchbay.bench.SearchHome.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How long a search takes, in a library that repeats SciFact until it has so many passages. */
final class SearchLatency {
  private static final int PASSAGES_PER_DOCUMENT = 5;
  private static final int ONE_PASSAGE = 2000;
  private static final int WARM_UP = 150;
  private static final int TIMED = 100;

  private final Corpus corpus;
  private final List<String> sections;
  private final SearchHome grown = SearchHome.on(Database.SQLITE);
  private int documents;

  private SearchLatency(Corpus corpus) throws IOException {
    this.corpus = corpus;
    this.sections =
        corpus.abstracts().stream()
            .map(Corpus::markdown)
            .filter(text -> text.length() < ONE_PASSAGE)
            .toList();
  }

  static void measure(Corpus corpus, Database database, Verdicts verdicts) throws IOException {
    SearchLatency library = new SearchLatency(corpus);
    library.growTo(5_000);
    library.time(database, verdicts, 25);
    library.growTo(100_000);
    library.time(database, verdicts, 100);
  }

  private void growTo(int passages) throws IOException {
    int more = passages / PASSAGES_PER_DOCUMENT - documents;
    add(more / 100, "few");
    add(more / 4, "many");
    add(more - more / 100 - more / 4, "others");
  }

  private void add(int count, String tag) throws IOException {
    Path files = Scratch.folder();
    for (int end = documents + count; documents < end; documents++) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < PASSAGES_PER_DOCUMENT; i++) {
        text.append(sections.get((documents * PASSAGES_PER_DOCUMENT + i) % sections.size()));
      }
      // The number keeps a copy from being taken for a duplicate.
      Files.writeString(files.resolve(documents + ".md"), text.append(documents));
    }
    grown.run("doc", "add", "--no-wait", "--tag", tag, files.toString());
  }

  /** The library is grown on SQLite, and comes to its database as a backup. */
  private void time(Database database, Verdicts verdicts, double targetMillis) throws IOException {
    int passages = Integer.parseInt(Backstage.run("seed", grown.folder()));
    String backup = Scratch.folder().resolve("backup.db").toString();
    grown.run("backup", backup);
    try (SearchHome home = SearchHome.on(database)) {
      home.run("restore", backup);
      time(home, passages, verdicts, targetMillis);
    }
  }

  private void time(SearchHome home, int passages, Verdicts verdicts, double targetMillis)
      throws IOException {
    Map<String, String> filters =
        new TreeMap<>(
            Map.of(
                "no filter", "",
                "a filter that keeps 25%", "\"tags\":[\"many\"]",
                "a filter that keeps 1%", "\"tags\":[\"few\"]"));
    try (Conversation gateway = new Conversation(home, "\"builtinTools\": true")) {
      for (Json query : corpus.queries().subList(TIMED, TIMED + WARM_UP)) {
        Corpus.search(gateway, query, "");
      }
      for (Map.Entry<String, String> filter : filters.entrySet()) {
        verdicts.atMost(
            Verdicts.show("Search p95 at %,d passages, with %s", passages, filter.getKey()),
            "%.1f ms",
            p95Millis(gateway, filter.getValue()),
            targetMillis);
      }
    }
  }

  private double p95Millis(Conversation gateway, String filters) throws IOException {
    long[] nanos = new long[TIMED];
    int found = 0;
    for (int i = 0; i < TIMED; i++) {
      long start = System.nanoTime();
      found += Corpus.search(gateway, corpus.queries().get(i), filters).size();
      nanos[i] = System.nanoTime() - start;
    }
    if (found < TIMED) {
      throw new Failure(TIMED + " searches found only " + found + " documents");
    }
    Arrays.sort(nanos);
    return nanos[TIMED * 95 / 100 - 1] / 1e6;
  }
}
