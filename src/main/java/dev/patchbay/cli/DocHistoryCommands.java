package dev.patchbay.cli;

import dev.patchbay.library.Library;
import dev.patchbay.library.Viewer;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands for a document's versions. */
final class DocHistoryCommands {
  private DocHistoryCommands() {}

  @Command(
      name = "history",
      abbreviateSynopsis = true,
      description = "List a document's latest 100 versions, and who made them.")
  static final class History extends LibraryCommand {
    @Parameters(paramLabel = "ID", description = "The document.")
    private String id = "";

    @Option(names = "--json", description = "Print a JSON array.")
    private boolean json;

    History(Sources sources) {
      super(sources);
    }

    @Override
    void run(Library library, Viewer viewer) {
      List<Fields> rows =
          library.get(viewer, id, false, true).elements("versions").stream()
              .map(Json::fields)
              .map(
                  row ->
                      json
                          ? row
                          : row.withDefaults(row.fields("attribution"))
                              .withDefaults(row.fields("contentDiff")))
              .toList();
      new Table(
              "versionNumber",
              "createdAt",
              "user",
              "model",
              "additions",
              "deletions",
              "changeSummary")
          .print(rows, json, "", sources.terminal);
    }
  }

  @Command(
      name = "diff",
      abbreviateSynopsis = true,
      description = "Show how two versions of a document differ.")
  static final class Diff extends LibraryCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The document.")
    private String id = "";

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "FROM",
        description = "Default: the one before the latest.")
    private @Nullable Integer from;

    @Parameters(
        index = "2",
        arity = "0..1",
        paramLabel = "TO",
        description = "Default: the latest.")
    private @Nullable Integer to;

    Diff(Sources sources) {
      super(sources);
    }

    @Override
    void run(Library library, Viewer viewer) {
      List<String> lines = library.diff(viewer, id, from, to);
      if (lines.isEmpty()) {
        say("No lines differ.");
      } else {
        print(String.join("\n", lines));
      }
    }
  }

  @Command(
      name = "restore",
      abbreviateSynopsis = true,
      description = "Make a new version with the content of an earlier one.")
  static final class Restore extends LibraryCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "The document.")
    private String id = "";

    @Parameters(index = "1", paramLabel = "VERSION", description = "The version to go back to.")
    private int version;

    Restore(Sources sources) {
      super(sources);
    }

    @Override
    void run(Library library, Viewer viewer) {
      say(
          "The latest version, "
              + library.restore(viewer, id, version)
              + ", has the content of version "
              + version
              + ".");
      embed(library);
    }
  }
}
