package dev.patchbay.cli;

import dev.patchbay.builtin.DocumentText;
import dev.patchbay.config.ConfigException;
import dev.patchbay.library.Library;
import dev.patchbay.library.Viewer;
import dev.patchbay.protocol.Fields;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Search the library, by words and by meaning.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay search how do we roll back a release",
      "  patchbay search ERR_4012 --tag runbook --json"
    })
final class SearchCommand extends LibraryCommand {
  private static final int MAX_RESULTS = 1000;
  private static final int LONGEST_QUERY = 1000;

  @Parameters(arity = "1..*", paramLabel = "QUERY", description = "What to look for.")
  private List<String> words = List.of();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many documents at most. Default: 10.")
  private int limit = 10;

  @Mixin private final DocFilters filters = new DocFilters();

  @Option(names = "--json", description = "Print a JSON object, with the results in \"results\".")
  private boolean json;

  SearchCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Library library, Viewer viewer) {
    String query = String.join(" ", words);
    if (limit < 1 || limit > MAX_RESULTS) {
      throw new ConfigException("--limit is " + limit + ". Give 1 to " + MAX_RESULTS + ".");
    }
    if (query.isBlank() || query.length() > LONGEST_QUERY) {
      throw new ConfigException("A query has 1 to " + LONGEST_QUERY + " characters.");
    }
    Fields reply = library.search(viewer, query, filters.filters(), limit, false);
    if (json) {
      sources.terminal.writer().println(reply);
    } else {
      print(DocumentText.answer(reply));
    }
  }
}
