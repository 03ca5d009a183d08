package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
    name = "patchbay",
    sortOptions = false,
    customSynopsis = {
      "patchbay [CONFIG] [OPTIONS]",
      "       patchbay [serve] (-- COMMAND ARG... | --url URL)",
      "       patchbay COMMAND [OPTIONS]"
    },
    description = "%nAn MCP gateway: all your servers behind one connection. Serves on stdio.%n",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay serve --config mcp.json         serve on http://127.0.0.1:12006/mcp",
      "  patchbay mcp.json                        serve on stdio, for a desktop client",
      "  patchbay serve -- node server.js         put one stdio server on HTTP",
      "  patchbay --url https://example.com/mcp   put one remote server on stdio",
      "  patchbay tools --config mcp.json         list the tools",
      "  patchbay call memory__read_graph '{}'    call one",
      "  patchbay vulnmatter --help               stand in for vulnmatter-mcp",
      "%nExit codes: 0 done, 1 failed, 2 wrong usage or config."
    })
final class RootCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "CONFIG", description = "The same as --config.")
  private @Nullable Path config;

  @Mixin private final Sources sources;

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description = "stdio (the default), or streamable-http, which is the same as serve.")
  private String transport = "stdio";

  @Mixin private final HttpOptions http;

  @Option(names = "--version", description = "Print the version.")
  private boolean version;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Print this help.")
  boolean help;

  @Unmatched private List<String> unknown = new ArrayList<>();

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  private final Terminal terminal;

  RootCommand(Sources sources, HttpOptions http, Terminal terminal) {
    this.http = http;
    this.sources = sources;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (version) {
      terminal.writer().println("patchbay " + Profile.PATCHBAY_VERSION);
      return Main.DONE;
    }
    boolean asProxy = sources.hosted.isInUse();
    if (!unknown.isEmpty()) {
      passOverUnknown(asProxy);
    }
    if (config != null) {
      sources.config.use(config);
    }
    if (transport.equals("streamable-http") || transport.equals("http")) {
      return http.serve(sources);
    }
    if (!transport.equals("stdio") && !asProxy) {
      throw new ConfigException(
          "--transport is '" + transport + "'. Use stdio or streamable-http.");
    }
    return Service.onStdio(sources);
  }

  /** The plugged.in proxy ignores what it does not know, so its users may pass anything. */
  private void passOverUnknown(boolean asProxy) {
    if (!asProxy) {
      throw new UnmatchedArgumentException(spec.commandLine(), unknown);
    }
    unknown.stream()
        .filter(word -> word.startsWith("-"))
        .forEach(
            option ->
                System.err.println(
                    "patchbay: " + option.split("=", 2)[0] + " is unknown, and is ignored."));
    config = config != null && Files.isRegularFile(config) ? config : null;
  }
}
