package dev.patchbay.bench;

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

  Retrieval(Options options) {
    data = options.folder("--data");
    parts = options.choices("--only", Part.class);
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    Verdicts verdicts = new Verdicts();
    if (parts.contains(Part.TOOLS)) {
      ToolQuality.measure(data.resolve("tool-search"), verdicts);
    }
    if (parts.contains(Part.DOCUMENTS)) {
      DocumentQuality.measure(Corpus.read(data.resolve("retrieval")), verdicts);
    }
    if (parts.contains(Part.LATENCY)) {
      SearchLatency.measure(Corpus.read(data.resolve("retrieval")), verdicts);
    }
    System.out.println(verdicts + machine);
  }
}
