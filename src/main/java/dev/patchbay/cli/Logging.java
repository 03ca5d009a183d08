package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.io.StreamPipes;
import dev.patchbay.telemetry.JsonLogs;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Sends logs to stderr from a thread of their own, so that an unread stderr stalls no call. */
final class Logging {
  private static final String SETTING = "org.slf4j.simpleLogger.";
  private static final int MAX_QUEUED_LINES = 10_000;

  private static final ThreadPoolExecutor WRITER =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(MAX_QUEUED_LINES),
          task -> StreamPipes.daemon("stderr", task),
          new ThreadPoolExecutor.DiscardPolicy());

  private Logging() {}

  /** Whatever a library prints goes to stderr too, since stdout may carry the protocol. */
  static void takeOverStandardStreams() {
    PrintStream stderr = System.err;
    OutputStream queue =
        new OutputStream() {
          @Override
          public void write(int single) {
            write(new byte[] {(byte) single}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int from, int length) {
            byte[] copy = Arrays.copyOfRange(bytes, from, from + length);
            WRITER.execute(() -> stderr.write(copy, 0, copy.length));
          }
        };
    PrintStream lines =
        new PrintStream(new BufferedOutputStream(queue), true, StandardCharsets.UTF_8);
    System.setErr(lines);
    System.setOut(lines);
  }

  /** Call before the first logger is made. Libraries stay quiet: their debug lines show headers. */
  static void prepare(Map<String, String> environment) {
    boolean silent = setting(environment, "LOG_LEVEL").equals("off");
    if (!silent && setting(environment, "LOG_FORMAT").equals("json")) {
      JsonLogs.install();
    }
    System.setProperty(SETTING + "defaultLogLevel", silent ? "off" : "error");
    System.setProperty(SETTING + "showThreadName", "false");
    System.setProperty(SETTING + "showLogName", "false");
  }

  /** Call before the first of Patchbay's own loggers is made. */
  static void configure(Map<String, String> environment, String usualLevel) {
    String given = setting(environment, "LOG_LEVEL");
    String level = given.isEmpty() ? usualLevel : given.replace("warning", "warn");
    if (!level.matches("error|warn|info|debug|trace|off")) {
      throw new ConfigException("LOG_LEVEL is '" + given + "'. Use error, warn, info or debug.");
    }
    String format = setting(environment, "LOG_FORMAT");
    if (!format.matches("|text|json")) {
      throw new ConfigException("LOG_FORMAT is '" + format + "'. Use text or json.");
    }
    prepare(environment);
    System.setProperty(JsonLogs.OWN_LEVEL, level);
  }

  private static String setting(Map<String, String> environment, String name) {
    return environment.getOrDefault(name, "").strip().toLowerCase(Locale.ROOT);
  }

  /** The last thing before exit. */
  static void flush() {
    WRITER.shutdown();
    try {
      if (!WRITER.awaitTermination(1, TimeUnit.SECONDS)) {
        WRITER.getQueue().clear();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
