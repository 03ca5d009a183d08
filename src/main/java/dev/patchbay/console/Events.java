package dev.patchbay.console;

import dev.patchbay.io.Sweep;
import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * A stream of server-sent events to one browser. It ends when the browser leaves, its session ends,
 * or Patchbay stops. Any thread but the event loop may send, and blocks while the browser is
 * behind.
 */
public final class Events {
  private static final long CHECK_MILLIS = 1000;
  private static final long HEARTBEAT_MILLIS = 15_000;

  private final Context loop;
  private final HttpServerRequest request;
  private final Visit visit;
  private final Predicate<String> write;

  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile long checkedAt = Sweep.now();
  private long heartbeat = -1;

  Events(Context loop, HttpServerRequest request, Visit visit, Predicate<String> write) {
    this.write = write;
    this.loop = loop;
    this.request = request;
    this.visit = visit;
  }

  void open() {
    loop.runOnContext(
        now -> {
          new Response(200)
              .header("Content-Type", "text/event-stream")
              .header("X-Accel-Buffering", "no")
              .begin(request)
              .setChunked(true)
              .write(":\n\n");
          heartbeat =
              loop.owner().setPeriodic(HEARTBEAT_MILLIS, id -> request.response().write(":\n\n"));
          if (request.response().closed()) {
            ended.countDown();
          } else {
            request.response().closeHandler(gone -> ended.countDown());
          }
        });
  }

  public void send(String event, View fragment) {
    sendHtml(event, fragment.render(visit));
  }

  void sendHtml(String event, String html) {
    if (isOpen()) {
      String frame =
          "event: " + event + "\ndata: " + html.replaceAll("\r\n|[\r\n]", "\ndata: ") + "\n\n";
      if (!write.test(frame)) {
        ended.countDown();
      }
    }
  }

  public boolean isOpen() {
    if (Sweep.now() - checkedAt >= CHECK_MILLIS) {
      checkedAt = Sweep.now();
      if (!visit.stillHolds()) {
        end();
      }
    }
    return ended.getCount() > 0;
  }

  /** Waits that long, or until the stream ends. */
  public boolean staysOpenFor(long millis) {
    try {
      return !ended.await(millis, TimeUnit.MILLISECONDS) && isOpen();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  void end() {
    ended.countDown();
    loop.runOnContext(
        now -> {
          loop.owner().cancelTimer(heartbeat);
          if (!request.response().ended()) {
            request.response().end();
          }
        });
  }
}
