package dev.patchbay.notification;

import dev.patchbay.io.Background;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;

/** Takes alerts at any rate without blocking. Writes the first at once, and then once a second. */
final class Alerts implements AutoCloseable {
  private static final long PAUSE_MILLIS = 1000;

  private record Tally(Notice latest, long count) {}

  private final ObjLongConsumer<Notice> writer;
  private final Background thread = new Background("alerts");
  private final Map<List<String>, Tally> unwritten = new LinkedHashMap<>();
  private boolean scheduled;

  /** The writer gets an alert, and how often it has happened. */
  Alerts(ObjLongConsumer<Notice> writer) {
    this.writer = writer;
  }

  synchronized void note(Notice alert) {
    unwritten.merge(
        List.of(alert.workspace(), Objects.requireNonNull(alert.topic())),
        new Tally(alert, 1),
        (earlier, one) -> new Tally(alert, earlier.count + 1));
    if (!scheduled) {
      scheduled = true;
      thread.run(this::writeAll);
    }
  }

  /** What the store does not take stays for the next round. */
  private void writeAll() {
    Map<List<String>, Tally> round;
    synchronized (this) {
      scheduled = !unwritten.isEmpty();
      if (!scheduled) {
        return;
      }
      round = new LinkedHashMap<>(unwritten);
    }
    try {
      round.forEach(
          (topic, tally) -> {
            writer.accept(tally.latest, tally.count);
            written(topic, tally.count);
          });
    } finally {
      thread.runIn(PAUSE_MILLIS, this::writeAll);
    }
  }

  private synchronized void written(List<String> topic, long count) {
    unwritten.computeIfPresent(
        topic, (same, now) -> now.count == count ? null : new Tally(now.latest, now.count - count));
  }

  @Override
  public void close() {
    synchronized (this) {
      if (!unwritten.isEmpty()) {
        thread.run(this::writeAll);
      }
    }
    thread.close();
  }
}
