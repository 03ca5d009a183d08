package dev.patchbay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A process that a test started, with all that it has printed. */
public final class Child implements AutoCloseable {
  /** How a process ended. */
  public record Exit(int code, String stdout, String stderr) {}

  private final List<String> command;
  private final Process process;
  private final Output stdout;
  private final Output stderr;

  Child(ProcessBuilder builder) {
    command = List.copyOf(builder.command());
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    stdout = new Output(process.getInputStream());
    stderr = new Output(process.getErrorStream());
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public String stdout() {
    return stdout.text();
  }

  public String stderr() {
    return stderr.text();
  }

  public MatchResult awaitStdout(String regex) {
    return stdout.await(regex);
  }

  public MatchResult awaitStderr(String regex) {
    return stderr.await(regex);
  }

  /** Writes exactly this text to stdin. */
  public synchronized Child write(String text) {
    try {
      process.getOutputStream().write(text.getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Closes stdin and waits for the process to end. */
  public Exit finish() {
    return finish(Wait.LIMIT);
  }

  public Exit finish(Duration limit) {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Background.await("the end of " + command, process.onExit(), limit);
    Background.await("the end of its output", CompletableFuture.allOf(stdout.read, stderr.read));
    return new Exit(process.exitValue(), stdout(), stderr());
  }

  /** Sends SIGKILL to the process and its descendants. */
  public void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    handle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    Background.await("the end of " + command, process.onExit());
  }

  /** Sends SIGTERM, and then SIGKILL to whatever of the process and its descendants is left. */
  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    handle().destroy();
    process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
    descendants.forEach(ProcessHandle::destroyForcibly);
    kill();
  }

  /** Passes on each line of stdout, past and future. The result completes at the end of stdout. */
  CompletableFuture<Void> forEachLine(Consumer<String> listener) {
    return stdout.forEachLine(listener);
  }

  @Override
  public String toString() {
    return command + (process.isAlive() ? "" : ", which exited with " + process.exitValue());
  }

  private static final class Output {
    private final List<String> lines = new ArrayList<>();
    private final CompletableFuture<Void> read;
    private Consumer<String> listener = line -> {};

    Output(InputStream stream) {
      read =
          Background.run(
              () -> {
                try (var reader = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
                  reader.lines().forEach(this::add);
                }
              });
    }

    private synchronized void add(String line) {
      lines.add(line);
      listener.accept(line);
    }

    synchronized CompletableFuture<Void> forEachLine(Consumer<String> newListener) {
      lines.forEach(newListener);
      listener = newListener;
      return read;
    }

    synchronized String text() {
      return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
    }

    MatchResult await(String regex) {
      Pattern pattern = Pattern.compile(regex);
      Wait.until("output matching " + regex, () -> read.isDone() || pattern.matcher(text()).find());
      return pattern
          .matcher(text())
          .results()
          .findFirst()
          .orElseThrow(() -> new AssertionError("The output ended with no match for " + regex));
    }
  }
}
