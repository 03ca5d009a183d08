package dev.patchbay.cli;

import dev.patchbay.clients.ClientApp;
import dev.patchbay.clients.Connector;
import dev.patchbay.clients.GatewayEntry;
import dev.patchbay.clients.Places;
import dev.patchbay.config.Config;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "connect",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Print the entry by which a client starts Patchbay, or write it.",
    footerHeading = "%nExamples:%n",
    footer = {"  patchbay connect codex", "  patchbay connect claude-desktop --write"})
final class ConnectCommand extends HomeCommand {
  @Parameters(
      paramLabel = "CLIENT",
      completionCandidates = ClientIds.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  private String id = "";

  @Option(
      names = "--write",
      description = "Put it in the client's file, in place of the servers that Patchbay has.")
  private boolean write;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  ConnectCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home) throws IOException {
    ClientApp client = ClientApp.named(id);
    Config config = sources.withStored(home);
    String workspace = sources.existingWorkspace(home);
    Places places = Places.here(sources.terminal.environment());
    GatewayEntry entry =
        GatewayEntry.of(
            sources.terminal.home(),
            sources.config.file(),
            spec.findOption("--workspace").getValue());
    if (write) {
      Connector connector = new Connector(home.servers(), config, workspace, places);
      report(connector.write(client, entry), client.file(places));
    } else {
      sources.terminal.writer().append(entry.asFileOf(client)).flush();
      say("This goes in " + client.file(places) + ".");
    }
  }

  private static void report(Connector.Outcome outcome, Path file) {
    say(outcome.changed() ? "Wrote " + file + ". Restart the client." : file + " is up to date.");
    sayNames("Now served by Patchbay: ", outcome.replaced());
    sayNames("Kept, as Patchbay does not serve them: ", outcome.kept());
    if (outcome.backup() != null) {
      say("The old file is " + outcome.backup() + ". It may hold secrets.");
    }
  }

  private static void sayNames(String heading, List<String> names) {
    if (!names.isEmpty()) {
      say(heading + Terminal.printable(String.join(", ", names)) + ".");
    }
  }

  static final class ClientIds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(ClientApp.values()).map(ClientApp::id).iterator();
    }
  }
}
