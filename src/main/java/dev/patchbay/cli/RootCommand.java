package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.endpoint.StdioEndpoint;
import dev.patchbay.protocol.Profile;
import io.vertx.core.Future;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(
    name = "patchbay",
    sortOptions = false,
    customSynopsis = {
      "patchbay [CONFIG] [OPTIONS]",
      "       patchbay [serve] (-- COMMAND ARG... | --url URL)",
      "       patchbay (serve | tools | call | doctor) [OPTIONS]"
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
    if (config != null) {
      sources.config.use(config);
    }
    return switch (transport) {
      case "stdio" ->
          Service.run(
              sources,
              gateway ->
                  Future.succeededFuture(
                      new StdioEndpoint(gateway, terminal.in(), terminal.out())));
      case "streamable-http", "http" -> http.serve(sources);
      default ->
          throw new ConfigException(
              "--transport is '" + transport + "'. Use stdio or streamable-http.");
    };
  }
}
