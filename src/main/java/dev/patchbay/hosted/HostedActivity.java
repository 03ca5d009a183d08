package dev.patchbay.hosted;

import dev.patchbay.config.Secrets;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.io.Background;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/** Tells the App of the calls to its servers and tools, as far as its request limit leaves room. */
final class HostedActivity implements AutoCloseable {
  private static final int MAX_WAITING = 1000;
  private static final long RETRY_MILLIS = 1000;
  private static final int SHOWN_CHARS = 500;
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final App app;
  private final Background thread = new Background("hosted-activity");
  private final BlockingQueue<Json> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
  private final AtomicBoolean sending = new AtomicBoolean();
  private final AtomicLong dropped = new AtomicLong();

  HostedActivity(App app) {
    this.app = app;
  }

  void report(CallRecord call, String serverName, String serverUuid, Secrets secrets) {
    if (waiting.remainingCapacity() == 0) {
      if (dropped.getAndIncrement() == 0) {
        LoggerFactory.getLogger(HostedActivity.class)
            .warn(
                "Calls come faster than the plugged.in App takes reports of them, so it will not hear of all");
      }
      return;
    }
    Fields report =
        Fields.of("action", actionOf(call.kind()))
            .with("serverName", serverName)
            .with("serverUuid", serverUuid)
            .with("itemName", call.item())
            .with("success", call.outcome() == CallRecord.Outcome.OK)
            .with("executionTime", call.micros() / 1000);
    if (call.outcome() != CallRecord.Outcome.OK) {
      String error =
          Objects.requireNonNullElse(
              call.response().error().text("message"), "The tool reported an error.");
      report = report.with("errorMessage", Texts.shorten(secrets.redact(error), SHOWN_CHARS));
    }
    waiting.add(report);
    sendIn(0);
  }

  private static String actionOf(CallRecord.Kind kind) {
    return switch (kind) {
      case TOOL -> "tool_call";
      case PROMPT -> "prompt_get";
      case RESOURCE -> "resource_read";
    };
  }

  private void sendIn(long millis) {
    if (sending.compareAndSet(false, true)) {
      thread.runIn(millis, this::send);
    }
  }

  private void send() {
    while (!waiting.isEmpty()
        && !Thread.currentThread().isInterrupted()
        && app.budget.take(Budget.Need.ACTIVITY)) {
      try {
        app.send("POST", "/notifications/mcp-activity", waiting.remove(), TIMEOUT);
      } catch (IOException e) {
        LoggerFactory.getLogger(HostedActivity.class)
            .debug("A report of activity was lost: {}", e.getMessage());
      }
    }
    sending.set(false);
    if (!waiting.isEmpty()) {
      sendIn(RETRY_MILLIS);
    }
  }

  @Override
  public void close() {
    thread.run(this::send);
    thread.closeWithin(Duration.ofSeconds(2));
  }
}
