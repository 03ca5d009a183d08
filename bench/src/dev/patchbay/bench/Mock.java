package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** A {@link MockServer} as a gateway is told of it: a command to run, or a port that is served. */
final class Mock implements Closeable {
  private final String name;
  private final Transport transport;
  private final Era era;
  private final int tools;
  private List<String> command;
  private Child listener;
  private int port;

  private Mock(Class<?> main, String name, Transport transport, Era era, int tools) {
    this.name = name;
    this.transport = transport;
    this.era = era;
    this.tools = tools;
    this.command =
        List.of(
            Child.jdkTool("java"),
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms16m",
            "-Xmn8m",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            transport.name(),
            era.name(),
            Integer.toString(tools),
            name);
  }

  /** An HTTP mock starts now; a stdio mock is for the gateway to start. */
  static Mock open(String name, Side side, int tools) throws IOException {
    return new Mock(MockServer.class, name, side.transport, side.era, tools).opened();
  }

  /** The same for a {@link PayloadServer}. */
  static Mock ofPayloads(Transport transport, Era era) throws IOException {
    return new Mock(PayloadServer.class, "mock", transport, era, 0).opened();
  }

  private Mock opened() throws IOException {
    if (isHttp()) {
      listen();
    }
    return this;
  }

  /** A stdio mock that takes this much longer to start. */
  static Mock slow(String name, int tools, int seconds) {
    Mock mock = new Mock(MockServer.class, name, Transport.STDIO, Era.LEGACY, tools);
    mock.command = List.of("sh", "-c", "sleep " + seconds + "; " + mock.shellCommand());
    return mock;
  }

  /** Whether a process is a mock, or a shell that runs one. */
  static boolean isMock(ProcessHandle process) {
    String line = process.info().commandLine().orElse("");
    return line.contains(MockServer.class.getName())
        || line.contains(PayloadServer.class.getName());
  }

  private void listen() throws IOException {
    listener = Child.start(new ProcessBuilder(command), Scratch.folder().resolve("log"));
    String line = listener.process().inputReader(UTF_8).readLine();
    if (line == null) {
      throw new Failure("the mock server did not start: " + listener.logTail());
    }
    port = Integer.parseInt(line);
  }

  /** Whether a process is this very mock. */
  boolean runsAs(ProcessHandle process) {
    List<String> arguments = process.info().arguments().map(List::of).orElse(List.of());
    return arguments.equals(command.subList(1, command.size()));
  }

  String name() {
    return name;
  }

  List<String> toolNames() {
    return Fixtures.toolNames(tools);
  }

  Era era() {
    return era;
  }

  boolean isHttp() {
    return transport != Transport.STDIO;
  }

  int port() {
    return port;
  }

  String url() {
    return (transport == Transport.WEBSOCKET ? "ws://" : "http://")
        + Loopback.HOST
        + ":"
        + port
        + (transport == Transport.SSE ? "/sse" : "/mcp");
  }

  List<String> command() {
    return command;
  }

  /** The command for a shell, which gives way to the mock rather than wait for it. */
  String shellCommand() {
    return command.stream()
        .map(word -> "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" ", "exec ", ""));
  }

  @Override
  public void close() throws IOException {
    if (listener != null) {
      listener.close();
    }
  }
}
