package dev.patchbay.cli;

import dev.patchbay.activity.Installs;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "server",
    description = "Add, change and list servers.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay server add memory -- npx -y @modelcontextprotocol/server-memory",
      "  patchbay server add issues --url https://example.com/mcp --header 'X-Key: 123'",
      "  patchbay server set issues prefix=gh pin=true 'hide=[\"delete_*\"]'"
    })
final class ServerCommand {
  private ServerCommand() {}

  static CommandLine of(Sources sources) {
    return new CommandLine(new ServerCommand())
        .addSubcommand(new ServerAddCommand(sources))
        .addSubcommand(new ServerListCommand(sources))
        .addSubcommand(new Change(sources))
        .addSubcommand(new Remove(sources))
        .addSubcommand(new Enable(sources))
        .addSubcommand(new Disable(sources))
        .addSubcommand(new ServerApproveCommand(sources));
  }

  private abstract static class OnServer extends HomeCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "A stored server.")
    String name = "";

    OnServer(Sources sources) {
      super(sources);
    }
  }

  @Command(
      name = "set",
      abbreviateSynopsis = true,
      description = "Change keys of a stored server's entry.")
  private static final class Change extends OnServer {
    @Parameters(
        index = "1..*",
        arity = "1..*",
        paramLabel = "KEY=VALUE",
        description = EntryEdits.HELP)
    private List<String> edits = new ArrayList<>();

    Change(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      home.servers()
          .edit(
              sources.existingWorkspace(home),
              name,
              server -> EntryEdits.apply(edits, server, sources));
      say("Changed '" + name + "'.");
    }
  }

  @Command(
      name = "remove",
      abbreviateSynopsis = true,
      description = "Delete a stored server, with its secrets.")
  private static final class Remove extends OnServer {
    Remove(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      String workspace = sources.existingWorkspace(home);
      home.servers().remove(workspace, name);
      new Installs(home.store()).removed(workspace, name);
      say("Removed '" + name + "'.");
    }
  }

  @Command(name = "enable", abbreviateSynopsis = true, description = "Serve a stored server again.")
  private static final class Enable extends OnServer {
    Enable(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      home.servers().setEnabled(sources.existingWorkspace(home), name, true);
      say("Enabled '" + name + "'.");
    }
  }

  @Command(
      name = "disable",
      abbreviateSynopsis = true,
      description = "Stop serving a stored server, and keep it.")
  private static final class Disable extends OnServer {
    Disable(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      home.servers().setEnabled(sources.existingWorkspace(home), name, false);
      say("Disabled '" + name + "'.");
    }
  }
}
