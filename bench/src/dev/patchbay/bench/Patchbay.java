package dev.patchbay.bench;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How Patchbay is configured and launched: with a key, and a rate limit too high to bite. */
final class Patchbay {
  static final String LAUNCHER = "./patchbay";

  private Patchbay() {}

  static Path jar() throws IOException {
    return Path.of(".build", Files.readString(Path.of(".build/current")).strip(), "patchbay.jar")
        .toAbsolutePath();
  }

  /** Gives the folder with the classes of a source file that uses Patchbay's jars. */
  static Path compileAgainst(String source) throws IOException {
    Path classes = Scratch.folder();
    Child.output(
        Child.jdkTool("javac"), "-proc:none", "-cp", "" + jar(), "-d", "" + classes, source);
    return classes;
  }

  static String prefix(Mock server) {
    return server.name() + "__";
  }

  static ProcessBuilder command(Path home, Transport clients, int port, List<Mock> servers)
      throws IOException {
    Homes.furnish(home);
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
    return serve(servers, javaOptions, "");
  }

  /** The settings are more members of the config, each with a comma after it. */
  static Gateway serve(List<Mock> servers, String javaOptions, String settings) throws IOException {
    Path home = Scratch.folder();
    int port = Loopback.freePort();
    ProcessBuilder command = command(home, Transport.HTTP, port, servers);
    configure(home, servers, settings);
    command
        .environment()
        .merge("PATCHBAY_JAVA_OPTS", javaOptions, (given, ours) -> ours + " " + given);
    Gateway gateway = Gateway.start(Contender.PATCHBAY, command, home, Transport.HTTP, port);
    gateway.requireConfined();
    return gateway;
  }

  /** Runs a command to its end, and returns all that it printed. */
  static String run(Path home, String logLevel, List<String> arguments) throws IOException {
    ProcessBuilder command = new ProcessBuilder(LAUNCHER);
    command.command().addAll(arguments);
    command.environment().put("PATCHBAY_HOME", home.toString());
    command.environment().put("LOG_LEVEL", logLevel);
    return Child.output(command);
  }

  /** Fails unless the store counts exactly so many calls, and has a row for each. */
  static void requireRecorded(Path home, long answered) throws IOException {
    String stats = run(home, "off", List.of("activity", "stats", "--period", "30d", "--json"));
    long calls = 0;
    long unlisted = 0;
    for (Json server : Json.of(stats).elements()) {
      calls += Long.parseLong(server.get("calls").raw());
      unlisted += Long.parseLong(server.get("unlisted").raw());
    }
    if (calls != answered || unlisted > 0) {
      throw new Failure(
          "Patchbay answered %d calls, and its store counts %d, of which %d have no row"
              .formatted(answered, calls, unlisted));
    }
  }

  /** Writes the config file, or replaces it in one step as a careful editor does. */
  static Path configure(Path home, List<Mock> servers) throws IOException {
    return configure(home, servers, "");
  }

  static Path configure(Path home, List<Mock> servers, String settings) throws IOException {
    String config =
        """
        {%s"limits": {"callsPerMinute": 2000000000, "apiCallsPerMinute": 0}, "mcpServers": {%s}}
        """
            .formatted(settings, servers.stream().map(Patchbay::entry).collect(joining(",\n")));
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
