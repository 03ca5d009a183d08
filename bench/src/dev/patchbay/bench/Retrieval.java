package dev.patchbay.bench;

import dev.patchbay.bench.SearchHome.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/** Holds document search and tool search to their targets, on labelled public data. */
final class Retrieval implements Mode {
  private enum Part {
    TOOLS,
    DOCUMENTS,
    LATENCY
  }

  private final Path data;
  private final Set<Part> parts;
  private final Set<Database> databases;

  Retrieval(Options options) {
    data = options.folder("--data");
    parts = options.choices("--only", Part.class);
    databases =
        options.has("--database")
            ? options.choices("--database", Database.class)
            : EnumSet.of(Database.SQLITE);
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    for (Database database : databases) {
      System.out.print(measure(database));
    }
    System.out.println(machine);
  }

  private Verdicts measure(Database database) throws IOException {
    Verdicts verdicts =
        new Verdicts("Search on " + (database == Database.SQLITE ? "SQLite" : "PostgreSQL"));
    if (parts.contains(Part.TOOLS)) {
      ToolQuality.measure(data.resolve("tool-search"), database, verdicts);
    }
    if (parts.contains(Part.DOCUMENTS)) {
      DocumentQuality.measure(Corpus.read(data.resolve("retrieval")), database, verdicts);
    }
    if (parts.contains(Part.LATENCY)) {
      SearchLatency.measure(Corpus.read(data.resolve("retrieval")), database, verdicts);
    }
    return verdicts;
  }
}
