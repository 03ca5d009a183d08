package dev.patchbay.cli;

import dev.patchbay.builtin.DocumentText;
import dev.patchbay.config.ConfigException;
import dev.patchbay.library.Library;
import dev.patchbay.library.Viewer;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "doc",
    description = "Add, read and remove the documents of the library.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay doc add handbook.pdf notes/ --tag onboarding",
      "  patchbay doc show ID --original > handbook.pdf",
      "  patchbay doc restore ID 2"
    })
final class DocCommand {
  private DocCommand() {}

  static CommandLine of(Sources sources) {
    return new CommandLine(new DocCommand())
        .addSubcommand(new DocAddCommand(sources))
        .addSubcommand(new ListAll(sources))
        .addSubcommand(new Show(sources))
        .addSubcommand(new DocHistoryCommands.History(sources))
        .addSubcommand(new DocHistoryCommands.Diff(sources))
        .addSubcommand(new DocHistoryCommands.Restore(sources))
        .addSubcommand(new Remove(sources));
  }

  @Command(
      name = "list",
      sortOptions = false,
      abbreviateSynopsis = true,
      description = "List the documents.")
  private static final class ListAll extends LibraryCommand {
    @Mixin private final DocFilters filters = new DocFilters();

    @Option(
        names = "--sort",
        paramLabel = "ORDER",
        description = "date_desc (the default), date_asc, title or size.")
    private String sort = "date_desc";

    @Option(names = "--json", description = "Print a JSON array.")
    private boolean json;

    ListAll(Sources sources) {
      super(sources);
    }

    @Override
    void run(Library library, Viewer viewer) {
      List<Fields> rows =
          library
              .list(viewer, filters.filters(), sort, Integer.MAX_VALUE, 0)
              .elements("documents")
              .stream()
              .map(Json::fields)
              .toList();
      new Table("id", "version", "visibility", "source", "updatedAt", "tags", "title")
          .print(
              rows,
              json,
              "No documents were found. Add some with 'patchbay doc add'.",
              sources.terminal);
    }
  }

  @Command(
      name = "show",
      sortOptions = false,
      abbreviateSynopsis = true,
      description = "Print a document's details and text.")
  private static final class Show extends LibraryCommand {
    @Parameters(paramLabel = "ID", description = "The document.")
    private String id = "";

    @Option(
        names = "--at",
        paramLabel = "VERSION",
        description = "Print only the text of this version.")
    private @Nullable Integer version;

    @Option(names = "--original", description = "Print only its bytes, as they were added.")
    private boolean original;

    @Option(names = "--json", description = "Print a JSON object.")
    private boolean json;

    Show(Sources sources) {
      super(sources);
    }

    @Override
    void run(Library library, Viewer viewer) throws IOException {
      if (json && (original || version != null)) {
        throw new ConfigException("--json goes with neither --original nor --at. Leave it out.");
      }
      if (original) {
        sources.terminal.out().write(library.original(viewer, id, version));
      } else if (version != null) {
        print(library.text(viewer, id, version));
      } else if (json) {
        sources.terminal.writer().println(library.get(viewer, id, true, true));
      } else {
        print(DocumentText.whole(library.get(viewer, id, true, false)));
      }
    }
  }

  @Command(
      name = "remove",
      abbreviateSynopsis = true,
      description = "Remove documents, with all their versions.")
  private static final class Remove extends LibraryCommand {
    @Parameters(arity = "1..*", paramLabel = "ID", description = "The documents.")
    private List<String> ids = List.of();

    Remove(Sources sources) {
      super(sources);
    }

    @Override
    void run(Library library, Viewer viewer) {
      library
          .remove(viewer, true, ids)
          .forEach(title -> say("Removed '" + Terminal.printable(title) + "'."));
    }
  }
}
