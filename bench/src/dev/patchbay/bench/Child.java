package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A process that the benchmark started. Closing it ends it and all that it started in turn. */
record Child(Process process, Path log) implements Closeable {
  private static final Duration GRACE = Duration.ofSeconds(5);
  private static final int LOG_TAIL = 2000;

  static Child start(ProcessBuilder command, Path log) throws IOException {
    // A proxy named in the environment would take the calls off loopback.
    command.environment().keySet().removeIf(n -> n.toUpperCase(Locale.ROOT).endsWith("_PROXY"));
    return new Child(command.redirectError(log.toFile()).start(), log);
  }

  /** Runs a short command to its end, and returns all that it printed. */
  static String output(String... command) throws IOException {
    return output(new ProcessBuilder(command));
  }

  static String output(ProcessBuilder command) throws IOException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      throw new Failure(String.join(" ", command.command()) + " failed: " + output);
    }
    return output;
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  static void killTree(ProcessHandle root) {
    root.descendants().forEach(ProcessHandle::destroyForcibly);
    root.destroyForcibly();
  }

  String logTail() throws IOException {
    String text = new String(Files.readAllBytes(log), UTF_8);
    return text.substring(Math.max(0, text.length() - LOG_TAIL)).strip();
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroy();
    if (!Wait.until(GRACE, Duration.ofMillis(10), () -> !process.isAlive())) {
      killTree(process.toHandle());
    }
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
