package dev.patchbay.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Many HTTP clients on one thread, each with its own connection and one call at a time. */
final class HttpClient implements Client {
  /** A gateway closes connections that are idle for longer, as while the others have their turn. */
  private static final Duration MAX_IDLE = Duration.ofSeconds(3);

  private final int port;
  private final String bearer;
  private final List<Era> eras;
  private final boolean sharedSession;
  private final List<Caller> callers = new ArrayList<>();
  private final Selector selector = Selector.open();
  private long lastUsedAt = System.nanoTime();

  /** Connections are opened as they are needed, and take their era from {@code eras} in turn. */
  HttpClient(int port, List<Era> eras, boolean sharedSession) throws IOException {
    this(port, eras, sharedSession, Homes.key());
  }

  HttpClient(int port, List<Era> eras, boolean sharedSession, String bearer) throws IOException {
    this.port = port;
    this.bearer = bearer;
    this.eras = eras;
    this.sharedSession = sharedSession;
  }

  void connect(int connections) throws IOException {
    while (callers.size() < connections) {
      HttpConnection connection =
          new HttpConnection(port, eras.get(callers.size() % eras.size()), bearer);
      if (sharedSession && !callers.isEmpty()) {
        connection.joinSessionOf(callers.get(0).connection);
      } else {
        connection.openSession();
      }
      Caller caller = new Caller(connection);
      connection.register(selector, caller);
      callers.add(caller);
    }
  }

  @Override
  public void run(Round round, int inFlight) throws IOException {
    connect(inFlight);
    while (callers.size() > inFlight) {
      callers.remove(callers.size() - 1).connection.close();
    }
    if (System.nanoTime() - lastUsedAt > MAX_IDLE.toNanos()) {
      reconnect();
    }
    for (Caller caller : callers) {
      caller.call(round);
    }
    while (anyBusy()) {
      int ready =
          selector.select(
              key -> ((Caller) key.attachment()).read(round), Round.PATIENCE.toMillis());
      if (ready == 0 || !round.wantsMore()) {
        callers.forEach(Caller::failIfOverdue);
      }
    }
    lastUsedAt = System.nanoTime();
  }

  private void reconnect() throws IOException {
    for (int i = 0; i < callers.size(); i++) {
      HttpConnection fresh = new HttpConnection(port, eras.get(i % eras.size()), bearer);
      try (HttpConnection old = callers.get(i).connection) {
        fresh.joinSessionOf(old);
      }
      callers.set(i, new Caller(fresh));
      fresh.register(selector, callers.get(i));
    }
  }

  private boolean anyBusy() {
    for (Caller caller : callers) {
      if (caller.call != null) {
        return true;
      }
    }
    return false;
  }

  void endSessions() throws IOException {
    for (Caller caller : callers) {
      caller.connection.endSession();
    }
  }

  @Override
  public void close() throws IOException {
    selector.close();
    for (Caller caller : callers) {
      caller.connection.close();
    }
  }

  /** Holds each response to carrying exactly one answer: that to its own request. */
  private static final class Caller {
    private final HttpConnection connection;
    private Call call;
    private long sentAt;
    private boolean answered;

    Caller(HttpConnection connection) {
      this.connection = connection;
    }

    void call(Round round) throws IOException {
      call = round.begin();
      sentAt = System.nanoTime();
      answered = false;
      connection.send(call);
    }

    void read(Round round) {
      try {
        if (!connection.read(message -> received(round.accept(message)))) {
          return;
        }
        if (!answered) {
          throw new Failure("no answer to " + call + " in " + connection.status());
        }
        call = null;
        if (round.wantsMore()) {
          call(round);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private void received(Call answeredCall) {
      if (answeredCall == null) {
        return;
      }
      if (!answeredCall.equals(call)) {
        throw new Failure("the answer to " + answeredCall + " went to the sender of " + call);
      }
      answered = true;
    }

    void failIfOverdue() {
      if (call != null && System.nanoTime() - sentAt > Round.PATIENCE.toNanos()) {
        throw new Failure("no answer to " + call + " in " + Round.PATIENCE.toSeconds() + " s");
      }
    }
  }
}
