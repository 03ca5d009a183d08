package dev.patchbay.cli;

import dev.patchbay.clients.Importer;
import dev.patchbay.clients.Places;
import dev.patchbay.protocol.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Store the servers of your MCP clients. Their files are only read.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay import --dry-run          show what the installed clients have",
      "  patchbay import .vscode/mcp.json   bring in one file"
    })
final class ImportCommand extends HomeCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A client's config. Default: those of all known clients.")
  private @Nullable Path file;

  @Option(names = "--project", description = "Also bring in servers that belong to a project.")
  private boolean project;

  @Option(names = "--dry-run", description = "Only show what would be done.")
  private boolean dryRun;

  @Option(names = "--json", description = "Print a JSON array.")
  private boolean json;

  ImportCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) throws IOException {
    String workspace = sources.existingWorkspace(home);
    Places places = Places.here(sources.terminal.environment());
    Importer importer =
        new Importer(home.servers(), sources.withStored(home), workspace, places, project);
    List<Importer.Step> steps =
        file == null
            ? importer.planInstalled(Path.of("").toAbsolutePath())
            : importer.planFile(file);
    if (!dryRun) {
      importer.save();
    }
    print(steps);
    long added = count(steps, Importer.Action.ADD) + count(steps, Importer.Action.SUFFIX);
    say(
        "%s %d to the workspace '%s'.%s"
            .formatted(
                dryRun ? "Would add" : "Added",
                added,
                workspace,
                dryRun || added == 0 ? "" : " Next: 'patchbay doctor', then 'patchbay connect'."));
    if (count(steps, Importer.Action.FAIL) > 0) {
      throw new IOException("Not every file could be read. Correct it, and import again.");
    }
  }

  /** For a person, each file has a table of its own. */
  private void print(List<Importer.Step> steps) {
    Table table = new Table("action", "entry", "server", "note");
    if (json || steps.isEmpty()) {
      table.print(
          rows(steps),
          json,
          "No servers were found. Name a client's config: 'patchbay import FILE'.",
          sources.terminal);
      return;
    }
    steps.stream()
        .collect(
            Collectors.groupingBy(Importer.Step::file, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (source, own) -> {
              sources.terminal.writer().println(Terminal.printable(source.toString()));
              table.print(rows(own), false, "", sources.terminal);
              sources.terminal.writer().println();
            });
  }

  private static List<Fields> rows(List<Importer.Step> steps) {
    return steps.stream()
        .map(
            step ->
                Fields.of("action", step.action().name().toLowerCase(Locale.ROOT))
                    .with("file", step.file().toString())
                    .with("entry", step.entry())
                    .with("server", step.server())
                    .with("note", withoutFile(step)))
        .toList();
  }

  private static String withoutFile(Importer.Step step) {
    return step.note().replace(step.file() + ": ", "").replace(step.file() + ":", "line ");
  }

  private static long count(List<Importer.Step> steps, Importer.Action action) {
    return steps.stream().filter(step -> step.action() == action).count();
  }
}
