package dev.patchbay.cli;

import dev.patchbay.protocol.Fields;
import dev.patchbay.servers.StoredServer;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "add",
    sortOptions = false,
    customSynopsis = "patchbay server add NAME [OPTIONS] (-- COMMAND ARG... | --url URL)",
    description = "Store a server, encrypted. Running gateways take it up at once.")
final class ServerAddCommand extends HomeCommand {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "Its name, which is also its tools' prefix.")
  private String name = "";

  @Option(names = "--pin", description = "Withhold new and changed tools until 'server approve'.")
  private boolean pin;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = EntryEdits.HELP + " May be repeated.")
  private List<String> edits = new ArrayList<>();

  ServerAddCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) {
    String workspace = sources.existingWorkspace(home);
    Fields entry =
        withWorkingFolder(
            StoredServer.withPresentPath(sources.bridge.entry(), sources.terminal.environment()));
    StoredServer server =
        new StoredServer(workspace, name, pin ? entry.with("pin", true) : entry, true, true);
    home.servers().add(List.of(EntryEdits.apply(edits, server, sources)));
    say(
        "Added '"
            + name
            + "' to the workspace '"
            + workspace
            + "'. 'patchbay doctor' checks that it works.");
    sources.withStored(home).warnings().stream()
        .filter(warning -> warning.startsWith("Server '" + name + "'"))
        .forEach(HomeCommand::say);
  }

  /** A relative path must mean the same wherever the gateway is started. */
  private static Fields withWorkingFolder(Fields entry) {
    boolean relative =
        Stream.concat(Stream.ofNullable(entry.get("command")), entry.elements("args").stream())
            .map(word -> new File(Objects.toString(word.text()).replaceFirst("^--?[\\w-]+=", "")))
            .anyMatch(
                file ->
                    !file.isAbsolute() && (file.exists() || file.getPath().matches("\\.\\.?/.*")));
    return relative ? entry.with("cwd", Path.of("").toAbsolutePath().toString()) : entry;
  }
}
