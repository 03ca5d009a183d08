package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.registry.Installation;
import dev.patchbay.registry.Listing;
import dev.patchbay.registry.Question;
import dev.patchbay.registry.Registry;
import dev.patchbay.servers.StoredServer;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "install",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Store a registry's server, pinned to one version. Nothing is run yet.")
final class RegistryInstallCommand extends RegistryCommand.OnRegistry {
  @Parameters(paramLabel = "SERVER", description = "Its name in the registry.")
  private String listed = "";

  @Option(names = "--version", paramLabel = "VERSION", description = "Default: the latest.")
  private String version = "latest";

  @Option(
      names = "--from",
      paramLabel = "npm|pypi|oci|remote",
      description = "The form to install. Default: the first usable one.")
  private @Nullable String kind;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Its name here, which is also its tools' prefix.")
  private @Nullable String chosenName;

  @Option(
      names = "--value",
      paramLabel = "NAME[=VALUE]",
      description =
          "One of its variables, headers or arguments; with no VALUE, from the environment."
              + " May be repeated.")
  private List<String> values = new ArrayList<>();

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before saving.")
  private boolean yes;

  @Option(names = "--dry-run", description = "Only show what would be saved.")
  private boolean dryRun;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  RegistryInstallCommand(Sources sources) {
    super(sources);
  }

  @Override
  void run(Home home, Registry registry) throws IOException {
    Map<String, List<String>> given = givenValues();
    String workspace = sources.existingWorkspace(home);
    Config config = sources.withStored(home);
    Listing listing = registry.find(listed, version);
    String name = freeName(listing, config.workspaces().getOrDefault(workspace, List.of()));
    Terminal terminal = sources.terminal;
    PrintWriter out = terminal.writer();
    out.println(listing.name() + " " + listing.version() + ": " + listing.description());

    Optional<Console> console = console();
    Installation installation =
        Installation.of(listing, kind, given, question -> console.flatMap(c -> ask(c, question)));
    installation.summary().forEach(line -> out.println("  " + line));
    if (!installation.unset().isEmpty()) {
      out.println("  Optional, with --value: " + String.join(", ", installation.unset()));
    }
    if (listing.kinds().size() > 1) {
      out.println("  Forms, with --from: " + String.join(", ", listing.kinds()));
    }
    StoredServer server =
        installation.asServer(
            workspace, name, terminal.home(), terminal.environment(), config.settings().egress());
    if (dryRun) {
      return;
    }
    if (!yes && console.isPresent() && !confirms(console.get(), name)) {
      throw new IOException("Nothing was installed.");
    }
    Installation.save(server, home.servers());
    say(
        "Installed '%s' in the workspace '%s'. 'patchbay doctor' checks that it works."
            .formatted(name, workspace));
  }

  private String freeName(Listing listing, List<ServerConfig> servers) {
    String name = StoredServer.checkName(chosenName == null ? listing.shortName() : chosenName);
    if (servers.stream().anyMatch(server -> server.name().equals(name))) {
      throw new ConfigException(
          "There is a server '" + name + "' already. Give another --name, or remove that one.");
    }
    return name;
  }

  private Map<String, List<String>> givenValues() {
    // Every command inherits these, and here they would be lost without a word.
    for (String option : List.of("--env", "--header")) {
      if (!spec.findOption(option).originalStringValues().isEmpty()) {
        throw new ConfigException(option + " has no meaning here. Use --value NAME=VALUE.");
      }
    }
    Map<String, List<String>> given = new LinkedHashMap<>();
    for (String value : values) {
      String[] parts = value.split("=", 2);
      String text = parts.length == 2 ? parts[1] : sources.terminal.environment().get(value);
      if (text == null) {
        throw new ConfigException(
            "A --value names a variable that is not set. Set it, or write NAME=VALUE.");
      }
      given.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(text);
    }
    return given;
  }

  @SuppressWarnings("SystemConsoleNull")
  private static Optional<Console> console() {
    // Otherwise JDK 22 to 24 have a console even where there is no terminal.
    System.setProperty("jdk.console", "java.base");
    return Optional.ofNullable(System.console());
  }

  private static Optional<String> ask(Console console, Question question) {
    Optional<String> answer =
        question.secret()
            ? Optional.ofNullable(console.readPassword("%s: ", question.label())).map(String::new)
            : Optional.ofNullable(console.readLine("%s: ", question.label()));
    return answer.map(String::strip).filter(text -> !text.isEmpty());
  }

  private static boolean confirms(Console console, String name) {
    String answer = console.readLine("Save it as '%s'? [y/N] ", name);
    return answer != null && answer.strip().matches("(?i)y(es)?");
  }
}
