package dev.patchbay.telemetry;

import dev.patchbay.protocol.Fields;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Locale;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Takes the place of SLF4J's simple logger, and makes all of stderr lines of JSON. */
public final class JsonLogs implements SLF4JServiceProvider {
  /**
   * The property that holds the level of Patchbay's own loggers, which both kinds of logger obey.
   */
  public static final String OWN_LEVEL = "org.slf4j.simpleLogger.log.dev.patchbay";

  private static final PrintStream OUT = System.err;

  private final IMarkerFactory markers = new BasicMarkerFactory();
  private final MDCAdapter noContext = new NOPMDCAdapter();

  /** Call before the first logger is made. */
  public static void install() {
    System.setProperty("slf4j.provider", JsonLogs.class.getName());
    System.setProperty("slf4j.internal.verbosity", "WARN");
    PrintStream notices = new PrintStream(new Notices(), true, StandardCharsets.UTF_8);
    System.setErr(notices);
    System.setOut(notices);
  }

  /** What is printed for a person to read, such as the address that Patchbay listens on. */
  private static final class Notices extends ByteArrayOutputStream {
    @Override
    public synchronized void flush() {
      String text = toString(StandardCharsets.UTF_8);
      if (text.endsWith("\n")) {
        reset();
        JsonLogs.write("notice", Fields.of("message", text.stripTrailing()));
      }
    }
  }

  static void write(String level, Fields entry) {
    OUT.println(
        Fields.of("time", Instant.now().toString()).with("level", level).withDefaults(entry));
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return name ->
        new JsonLogger(
            name,
            name.startsWith("dev.patchbay")
                ? Level.valueOf(System.getProperty(OWN_LEVEL, "error").toUpperCase(Locale.ROOT))
                : Level.ERROR);
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return markers;
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return noContext;
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0";
  }

  @Override
  public void initialize() {}
}
