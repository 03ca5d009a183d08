package dev.patchbay.cli;

import dev.patchbay.admin.Rows;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Settings;
import dev.patchbay.config.Target;
import dev.patchbay.net.Web;
import dev.patchbay.registry.Registry;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "registry",
    description = "Find servers in an MCP registry, and install them.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay registry search weather",
      "  patchbay registry install com.example/weather --value API_KEY"
    })
final class RegistryCommand {
  private RegistryCommand() {}

  static CommandLine of(Sources sources) {
    return new CommandLine(new RegistryCommand())
        .addSubcommand(new Search(sources))
        .addSubcommand(new RegistryInstallCommand(sources));
  }

  /** A command that reads a registry. */
  abstract static class OnRegistry extends HomeCommand {
    @Option(
        names = "--registry",
        paramLabel = "URL",
        description = "A private registry. " + Registry.TOKEN + " may hold its bearer token.")
    private @Nullable String url;

    OnRegistry(Sources sources) {
      super(sources);
    }

    @Override
    final void run(Home home) throws IOException {
      Settings settings = sources.config.read().settings();
      Map<String, String> environment = sources.terminal.environment();
      String named = url;
      URI address =
          named == null
              ? settings.registry()
              : ConfigException.about("--registry", () -> Target.Remote.parseUrl(named));
      try (EventLoop loop = EventLoop.start()) {
        Web web = loop.web(settings.egress(), environment);
        run(home, new Registry(web, address, settings.egress(), environment));
      }
    }

    abstract void run(Home home, Registry registry) throws IOException;
  }

  @Command(
      name = "search",
      sortOptions = false,
      abbreviateSynopsis = true,
      description = "List the latest version of each server that matches.")
  private static final class Search extends OnRegistry {
    @Parameters(arity = "0..1", paramLabel = "QUERY", description = "A part of the name.")
    private String query = "";

    @Option(names = "--limit", paramLabel = "N", description = "The most to list. Default: 30.")
    private int limit = 30;

    @Option(names = "--json", description = "Print a JSON array.")
    private boolean json;

    Search(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home, Registry registry) throws IOException {
      if (limit < 1) {
        throw new ConfigException("--limit is " + limit + ". Give a number above 0.");
      }
      Registry.Matches matches = registry.search(query, limit);
      new Table("name", "version", "from", "status", "description")
          .print(
              matches.listings().stream().map(Rows::of).toList(),
              json,
              "No server has that in its name.",
              sources.terminal);
      if (matches.more()) {
        say("There may be more. Narrow the query, or raise --limit.");
      }
    }
  }
}
