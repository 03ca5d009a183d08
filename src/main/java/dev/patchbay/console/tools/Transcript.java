package dev.patchbay.console.tools;

import dev.patchbay.protocol.Message;
import java.util.ArrayList;
import java.util.List;

/** The messages of one call, in order. Any thread may add to it. */
public final class Transcript {
  private static final int MOST_NOTIFICATIONS = 100;

  /** One message, and which way it went. */
  public record Line(boolean isSent, Message message) {}

  private final List<Line> lines = new ArrayList<>();

  synchronized void sent(Message message) {
    lines.add(new Line(true, message));
  }

  synchronized void received(Message message) {
    if (message.isResponse() || message.isRequest() || lines.size() <= MOST_NOTIFICATIONS) {
      lines.add(new Line(false, message));
    }
  }

  synchronized List<Line> lines() {
    return List.copyOf(lines);
  }
}
