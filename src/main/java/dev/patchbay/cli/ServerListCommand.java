package dev.patchbay.cli;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "List the servers, without starting any or showing a secret.")
final class ServerListCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print a JSON array.")
  private boolean json;

  private final Sources sources;

  ServerListCommand(Sources sources) {
    this.sources = sources;
  }

  @Override
  public Integer call() {
    try (Engine engine = Engine.start(sources, "warn")) {
      List<Fields> rows = engine.servers().stream().map(ServerListCommand::describe).toList();
      new Table("name", "status", "source", "transport", "target", "problem")
          .print(rows, json, sources.noServersHint(), sources.terminal);
      return Main.DONE;
    }
  }

  private static Fields describe(ServerConfig server) {
    Fields row =
        Fields.of("name", server.name())
            .with("status", status(server))
            .with("source", lowerCase(server.source()));
    if (server.target() instanceof Target.Unusable unusable) {
      return row.with("problem", server.secrets().redact(unusable.reason()));
    }
    String transport =
        server.target() instanceof Target.Remote remote
            ? lowerCase(remote.wire())
            : server.target() instanceof Target.Command ? "stdio" : "local";
    return row.with("transport", transport).with("target", server.target().label());
  }

  private static String status(ServerConfig server) {
    if (!server.isEnabled()) {
      return "disabled";
    }
    return server.target() instanceof Target.Unusable ? "unusable" : "enabled";
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
