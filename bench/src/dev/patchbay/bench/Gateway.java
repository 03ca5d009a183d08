package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A running contender. */
record Gateway(Child child, Path folder, Transport clients, int port) implements Closeable {
  interface Work<T> {
    T run() throws IOException;
  }

  /** Returns as soon as a client can send. */
  static Gateway start(ProcessBuilder command, Path folder, Transport clients, int port)
      throws IOException {
    if (clients == Transport.HTTP) {
      command.redirectOutput(ProcessBuilder.Redirect.DISCARD);
    }
    Child child = Child.start(command, folder.resolve("log"));
    Process process = child.process();
    Wait.Condition settled = () -> !process.isAlive() || Loopback.accepts(port);
    if (clients == Transport.HTTP
        && !(Wait.until(Round.PATIENCE, Duration.ofMillis(2), settled) && process.isAlive())) {
      child.close();
      throw new Failure("the gateway did not start: " + child.logTail());
    }
    return new Gateway(child, folder, clients, port);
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

  /** Does some work, and adds the end of the gateway's log to any failure. */
  <T> T explainingFailure(Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (Failure | IOException | UncheckedIOException e) {
      throw new Failure((e.getMessage() + "\n" + child.logTail()).strip(), e);
    }
  }

  @Override
  public void close() throws IOException {
    child.close();
  }
}
