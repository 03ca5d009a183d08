package dev.patchbay.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Serve on HTTP, at /mcp.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay serve --config mcp.json --port 8080",
      "  patchbay serve -- npx -y @modelcontextprotocol/server-memory"
    })
final class ServeCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "CONFIG", description = "The same as --config.")
  private @Nullable Path config;

  @Mixin private final HttpOptions http;

  private final Sources sources;

  ServeCommand(Sources sources, HttpOptions http) {
    this.sources = sources;
    this.http = http;
  }

  @Override
  public Integer call() {
    if (config != null) {
      sources.config.use(config);
    }
    return http.serve(sources);
  }
}
