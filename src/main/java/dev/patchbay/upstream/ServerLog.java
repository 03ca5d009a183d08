package dev.patchbay.upstream;

import dev.patchbay.config.ServerConfig;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what a server says beside the protocol, without its secrets, and keeps the last lines. */
final class ServerLog {
  static final int MAX_LINE_BYTES = 16 * 1024;

  private static final Logger LOG = LoggerFactory.getLogger(ServerLog.class);
  private static final int SHOWN_CHARS = 1000;
  private static final int TAIL_LINES = 20;

  private final ServerConfig server;
  private final Deque<String> tail = new ArrayDeque<>();

  ServerLog(ServerConfig server) {
    this.server = server;
  }

  void stderr(byte[] line) {
    String text = printable(line);
    if (text.isBlank()) {
      return;
    }
    LOG.info("[{}] {}", server.name(), text);
    tail.add(text);
    if (tail.size() > TAIL_LINES) {
      tail.remove();
    }
  }

  String stderrTail() {
    return String.join("\n", tail);
  }

  void note(String what, byte[] detail) {
    LOG.info("[{}] {}: {}", server.name(), what, printable(detail));
  }

  void warn(String what) {
    LOG.warn("Server '{}' {}", server.name(), server.secrets().redact(what));
  }

  /** Redacts before it cuts, since half a secret would no longer be recognised. */
  private String printable(byte[] bytes) {
    String start =
        new String(bytes, 0, Math.min(bytes.length, MAX_LINE_BYTES), StandardCharsets.UTF_8);
    String text =
        server.secrets().redact(start).replaceAll("\\e\\[[\\d;]*m|[\\p{Cntrl}&&[^\t]]", "");
    return text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
  }
}
