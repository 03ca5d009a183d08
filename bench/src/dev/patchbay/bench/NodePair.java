package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Two nodes on one PostgreSQL. They have one server twice: as "shared", and isolated as "own". */
record NodePair(Gateway first, Gateway second, String key) implements Closeable {
  private static final String CONFIG =
      """
      {"limits": {"callsPerMinute": 2000000000},
       "mcpServers": {"shared": {"url": "%1$s"}, "own": {"url": "%1$s", "isolation": "session"}}}
      """;

  static NodePair start(Postgres database, Mock server) throws IOException {
    String key =
        Child.output(command(database, Scratch.folder(), "key", "create"))
            .lines()
            .filter(line -> line.startsWith("pb_"))
            .findFirst()
            .orElseThrow(() -> new Failure("'key create' printed no key"));
    return new NodePair(node(database, server), node(database, server), key);
  }

  private static Gateway node(Postgres database, Mock server) throws IOException {
    Path home = Scratch.folder();
    int port = Loopback.freePort();
    Files.writeString(home.resolve("config.json"), CONFIG.formatted(server.url()));
    ProcessBuilder serve = command(database, home, "serve", "--port", "" + port);
    Gateway node = Gateway.start(Contender.PATCHBAY, serve, home, Transport.HTTP, port);
    node.requireConfined();
    return node;
  }

  private static ProcessBuilder command(Postgres database, Path home, String... arguments) {
    ProcessBuilder command = database.usedBy(new ProcessBuilder(Patchbay.LAUNCHER));
    command.command().addAll(List.of(arguments));
    command.environment().put("PATCHBAY_HOME", home.toString());
    return command;
  }

  @Override
  public void close() throws IOException {
    try (first) {
      second.close();
    }
  }
}
