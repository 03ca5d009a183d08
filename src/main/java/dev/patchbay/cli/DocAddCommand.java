package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.library.FileImport;
import dev.patchbay.library.Format;
import dev.patchbay.library.Labels;
import dev.patchbay.library.Library;
import dev.patchbay.library.Viewer;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Add files and folders: Markdown, text, JSON, XML, HTML, CSV, PDF and Word. A file that has changed since it was added gets a new version. Exits with 1 if a file fails.")
final class DocAddCommand extends LibraryCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A file, or a folder, without its links and dot-files.")
  private List<Path> paths = List.of();

  @Option(names = "--title", paramLabel = "TEXT", description = "For one file. Default: its name.")
  private @Nullable String title;

  @Option(
      names = {"--tag", "--tags"},
      paramLabel = "TAG",
      split = ",",
      description = "Tags to filter by.")
  private @Nullable List<String> tags;

  @Option(
      names = "--category",
      paramLabel = "NAME",
      description = "report, analysis, documentation, guide, research, code or other.")
  private @Nullable String category;

  @Option(
      names = "--visibility",
      paramLabel = "WHO",
      description = "personal, workspace (the default) or public.")
  private @Nullable String visibility;

  @Option(
      names = "--parent",
      paramLabel = "ID",
      description = "The document that they derive from.")
  private @Nullable String parent;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES}. Default: by the file's name.")
  private @Nullable Format format;

  @Option(
      names = "--no-wait",
      description = "End once they can be found by their words. A running gateway embeds them.")
  private boolean noWait;

  @Option(names = "--json", description = "Print a JSON array, with what came of each file.")
  private boolean json;

  DocAddCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Library library, Viewer viewer) throws IOException {
    List<Fields> reports = new ArrayList<>();
    try (ProgressBar bar = new ProgressBar("Reading")) {
      new FileImport(
              library,
              viewer,
              labels(),
              format,
              (report, done, total) -> {
                reports.add(report);
                if (report.has("error")) {
                  bar.erase();
                  say(Terminal.printable(report.text("file") + ": " + report.text("error")));
                }
                if (total > 1) {
                  bar.show(done, total);
                }
              })
          .add(paths);
    }
    List<Fields> stored = reports.stream().filter(report -> !report.has("error")).toList();
    if (json || !stored.isEmpty() || reports.isEmpty()) {
      new Table("id", "status", "version", "visibility", "file")
          .print(json ? reports : stored, json, "There are no files there.", sources.terminal);
    }
    if (!noWait && !stored.isEmpty()) {
      embed(library);
    }
    if (stored.size() < reports.size()) {
      throw new IOException(
          "Not added: " + (reports.size() - stored.size()) + " of " + reports.size() + ".");
    }
  }

  private Labels labels() {
    if (title != null && (paths.size() > 1 || Files.isDirectory(paths.get(0)))) {
      throw new ConfigException(
          "--title is for one file. Leave it out, or add the files one by one.");
    }
    try {
      return new Labels(title, null, tags, category, visibility, parent);
    } catch (RpcException e) {
      throw new ConfigException(String.valueOf(e.getMessage()));
    }
  }
}
