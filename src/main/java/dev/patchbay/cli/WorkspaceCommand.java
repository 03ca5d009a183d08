package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Fields;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "workspace",
    description = "Keep sets of servers and keys apart, and switch between them.",
    footerHeading = "%nExamples:%n",
    footer = {"  patchbay workspace create research", "  patchbay workspace use research"})
final class WorkspaceCommand {
  private WorkspaceCommand() {}

  static CommandLine of(Sources sources) {
    return new CommandLine(new WorkspaceCommand())
        .addSubcommand(new Create(sources))
        .addSubcommand(new ListAll(sources))
        .addSubcommand(new Use(sources))
        .addSubcommand(new Remove(sources));
  }

  private abstract static class OnWorkspace extends HomeCommand {
    @Parameters(paramLabel = "NAME", description = "The workspace.")
    String name = "";

    OnWorkspace(Sources sources) {
      super(sources);
    }
  }

  @Command(name = "create", abbreviateSynopsis = true, description = "Make an empty workspace.")
  private static final class Create extends OnWorkspace {
    Create(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      if (sources.withStored(home).workspaces().containsKey(name)) {
        throw new ConfigException(
            "There is a workspace '" + name + "' already. Choose another name.");
      }
      home.workspaces().create(name);
      say(
          "Created the workspace '"
              + name
              + "'. 'patchbay workspace use "
              + name
              + "' makes it the active one.");
    }
  }

  @Command(name = "list", abbreviateSynopsis = true, description = "List the workspaces.")
  private static final class ListAll extends HomeCommand {
    @Option(names = "--json", description = "Print a JSON array.")
    private boolean json;

    ListAll(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      Config config = sources.withStored(home);
      List<Fields> rows =
          config.workspaces().keySet().stream()
              .map(
                  name ->
                      Fields.of("name", name)
                          .with("active", name.equals(config.activeWorkspace()))
                          .with("servers", config.servers(name).size()))
              .toList();
      new Table("name", "active", "servers").print(rows, json, "", sources.terminal);
    }
  }

  @Command(
      name = "use",
      abbreviateSynopsis = true,
      description =
          "Make a workspace the active one. Connected clients without a key follow at once.")
  private static final class Use extends OnWorkspace {
    Use(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      home.workspaces().use(sources.withStored(home).requireWorkspace(name));
      say("The workspace '" + name + "' is active.");
    }
  }

  @Command(
      name = "remove",
      abbreviateSynopsis = true,
      description = "Delete a workspace with all that is stored for it, and revoke its keys.")
  private static final class Remove extends OnWorkspace {
    Remove(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      home.workspaces().remove(sources.withStored(home).requireWorkspace(name));
      say("Deleted all that was stored for the workspace '" + name + "', and revoked its keys.");
      if (sources.config.read().workspaces().containsKey(name)) {
        say(sources.config.file() + " still has it. Remove it there too.");
      }
    }
  }
}
