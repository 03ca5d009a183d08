package dev.patchbay.bench;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How Patchbay is configured and launched: with default settings, but for the rate limit. */
final class Patchbay {
  static final String LAUNCHER = "./patchbay";

  private Patchbay() {}

  static String prefix(Mock server) {
    return server.name() + "__";
  }

  static ProcessBuilder command(Path home, Transport clients, int port, List<Mock> servers)
      throws IOException {
    String config = configure(home, servers).toString();
    ProcessBuilder command =
        clients == Transport.HTTP
            ? new ProcessBuilder(LAUNCHER, "serve", "--config", config, "--port", "" + port)
            : new ProcessBuilder(LAUNCHER, "--config", config);
    command.environment().put("PATCHBAY_HOME", home.toString());
    return command;
  }

  /** Serves HTTP with some JVM options, which those in the environment override. */
  static Gateway serve(List<Mock> servers, String javaOptions) throws IOException {
    Path home = Scratch.folder();
    int port = Loopback.freePort();
    ProcessBuilder command = command(home, Transport.HTTP, port, servers);
    command
        .environment()
        .merge("PATCHBAY_JAVA_OPTS", javaOptions, (given, ours) -> ours + " " + given);
    Gateway gateway = Gateway.start(command, home, Transport.HTTP, port);
    gateway.requireConfined();
    return gateway;
  }

  /** Writes the config file, or replaces it in one step as a careful editor does. */
  static Path configure(Path home, List<Mock> servers) throws IOException {
    String config =
        """
        {"limits": {"callsPerMinute": 0}, "mcpServers": {%s}}
        """
            .formatted(servers.stream().map(Patchbay::entry).collect(joining(",\n")));
    Path draft = Files.writeString(home.resolve("bench.json.new"), config);
    return Files.move(draft, home.resolve("bench.json"), ATOMIC_MOVE);
  }

  private static String entry(Mock server) {
    if (server.isHttp()) {
      return "%s: {\"url\": %s}".formatted(quote(server.name()), quote(server.url()));
    }
    return "%s: {\"command\": %s, \"args\": [%s]}"
        .formatted(
            quote(server.name()),
            quote(server.command().get(0)),
            server.command().stream().skip(1).map(Patchbay::quote).collect(joining(", ")));
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
