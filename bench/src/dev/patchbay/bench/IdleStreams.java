package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Many notification streams, each on its own connection and, if legacy, in its own session. */
final class IdleStreams implements Closeable {
  private static final Duration BETWEEN_SWEEPS = Duration.ofMillis(100);

  private final List<HttpConnection> streams = new ArrayList<>();
  private final Set<HttpConnection> notified = new HashSet<>();

  void open(int port, Era era, int count) throws IOException {
    for (int i = 0; i < count; i++) {
      HttpConnection stream = new HttpConnection(port, era);
      streams.add(stream);
      stream.openSession();
      stream.listen();
    }
    if (!sweepUntil(Round.PATIENCE, () -> streams.stream().allMatch(HttpConnection::isStreaming))) {
      throw new Failure("not every stream opened");
    }
  }

  /** Fails if any stream ends in this time. */
  void hold(Duration duration) throws IOException {
    sweepUntil(duration, () -> false);
    notified.clear();
  }

  /** Shows that the streams are served, and not merely open. */
  void awaitListChanged() throws IOException {
    if (!sweepUntil(Round.PATIENCE, () -> notified.size() == streams.size())) {
      throw new Failure(notified.size() + " of " + streams.size() + " streams got list_changed");
    }
  }

  private boolean sweepUntil(Duration limit, Wait.Condition condition) throws IOException {
    return Wait.until(
        limit,
        BETWEEN_SWEEPS,
        () -> {
          for (HttpConnection stream : streams) {
            if (stream.read(message -> received(stream, Json.of(message.text())))) {
              throw new Failure("a stream ended; it began with " + stream.status());
            }
          }
          return condition.holds();
        });
  }

  private void received(HttpConnection stream, Json message) {
    if (message.get("method").string().equals("notifications/tools/list_changed")) {
      notified.add(stream);
    }
  }

  @Override
  public void close() throws IOException {
    for (HttpConnection stream : streams) {
      stream.close();
    }
  }
}
