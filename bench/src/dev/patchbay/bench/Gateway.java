package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A running contender. */
record Gateway(Contender contender, Child child, Path folder, Transport clients, int port)
    implements Closeable {
  interface Work<T> {
    T run() throws IOException;
  }

  /** Returns as soon as a client can send. */
  static Gateway start(
      Contender contender, ProcessBuilder command, Path folder, Transport clients, int port)
      throws IOException {
    if (clients == Transport.HTTP) {
      command.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }
    Child child = Child.start(command, folder.resolve("log"));
    Gateway gateway = new Gateway(contender, child, folder, clients, port);
    try {
      return clients == Transport.HTTP ? gateway.explainingFailure(gateway::listening) : gateway;
    } catch (Failure e) {
      gateway.close();
      throw e;
    }
  }

  private Gateway listening() throws IOException {
    Process process = child.process();
    Wait.Condition settled = () -> !process.isAlive() || Loopback.accepts(port);
    if (!(Wait.until(Round.PATIENCE, Duration.ofMillis(2), settled) && process.isAlive())) {
      throw new Failure("it did not start");
    }
    return this;
  }

  ProcessHandle process() {
    return child.process().toHandle();
  }

  void requireConfined() throws IOException {
    if (clients == Transport.HTTP) {
      Loopback.requireConfined(port);
    }
  }

  Client connect(Era era, int connections, boolean sharedSession) throws IOException {
    if (clients == Transport.STDIO) {
      return new StdioClient(child.process(), era);
    }
    HttpClient client = new HttpClient(port, List.of(era), sharedSession);
    client.connect(connections);
    return client;
  }

  /** Does some work, and adds the gateway's name, its state and the end of its log to a failure. */
  <T> T explainingFailure(Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (Failure | IOException | UncheckedIOException e) {
      Process process = child.process();
      String state = process.isAlive() ? "running" : "exited with " + process.exitValue();
      throw new Failure(
          "%s (%s): %s\n%s".formatted(contender, state, e.getMessage(), child.logTail()).strip(),
          e);
    }
  }

  @Override
  public void close() throws IOException {
    child.close();
  }
}
