package dev.patchbay.upstream;

import dev.patchbay.io.Sweep;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.LineFramer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what a server says beside the protocol, without its secrets, and keeps the last lines. */
final class ServerLog {
  static final int MAX_LINE_BYTES = 16 * 1024;

  private static final Logger LOG = LoggerFactory.getLogger(ServerLog.class);
  private static final Pattern CONTROLS = Pattern.compile("\\e\\[[\\d;]*m|[\\p{Cntrl}&&[^\t]]");
  private static final int SHOWN_CHARS = 1000;
  private static final int TAIL_LINES = 20;
  private static final int MAX_LINES_PER_SECOND = 500;

  private final String server;
  private final UnaryOperator<String> redact;
  private final Deque<byte[]> tail = new ArrayDeque<>();
  private long second;
  private int linesThisSecond;

  ServerLog(String server, UnaryOperator<String> redact) {
    this.redact = redact;
    this.server = server;
  }

  void stderr(byte[] line) {
    if (LineFramer.isBlank(line)) {
      return;
    }
    if (hasRoom() && LOG.isInfoEnabled()) {
      LOG.info("[{}] {}", server, printable(line));
    }
    tail.add(line);
    if (tail.size() > TAIL_LINES) {
      tail.remove();
    }
  }

  String stderrTail() {
    return tail.stream().map(this::printable).collect(Collectors.joining("\n"));
  }

  void note(String what, Supplier<byte[]> detail) {
    byte[] bytes = hasRoom() && LOG.isInfoEnabled() ? detail.get() : new byte[0];
    if (!LineFramer.isBlank(bytes)) {
      LOG.info("[{}] {}: {}", server, CONTROLS.matcher(what).replaceAll(""), printable(bytes));
    }
  }

  void warn(String what) {
    if (hasRoom()) {
      LOG.warn("Server '{}' {}", server, redact.apply(what));
    }
  }

  /** A flood from one server must not slow the others, or push their lines out of the log. */
  private boolean hasRoom() {
    long now = Sweep.now() / 1000;
    linesThisSecond = now == second ? linesThisSecond + 1 : 1;
    second = now;
    if (linesThisSecond == MAX_LINES_PER_SECOND + 1) {
      LOG.info("[{}] (over {} lines a second; some are left out)", server, MAX_LINES_PER_SECOND);
    }
    return linesThisSecond <= MAX_LINES_PER_SECOND;
  }

  /** Redacts before it cuts, since half a secret would no longer be recognised. */
  private String printable(byte[] bytes) {
    String start =
        new String(bytes, 0, Math.min(bytes.length, MAX_LINE_BYTES), StandardCharsets.UTF_8);
    String text = redact.apply(CONTROLS.matcher(start).replaceAll(""));
    return Texts.shorten(text, SHOWN_CHARS);
  }
}
