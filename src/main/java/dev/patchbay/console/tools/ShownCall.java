package dev.patchbay.console.tools;

import dev.patchbay.console.Events;
import dev.patchbay.console.View;
import dev.patchbay.gateway.DirectCall;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A call that a browser follows as a stream of events. It is cancelled if the stream ends first.
 */
final class ShownCall implements DirectCall.Listener {
  private static final Fields CAPABILITIES =
      Fields.of("elicitation", Fields.of("form", Fields.EMPTY).with("url", Fields.EMPTY));
  private static final String RESULT = "result";
  private static final long CHECK_MILLIS = 100;

  /** Of log messages in all, and of the updates that may wait for a slow browser. */
  private static final int MOST_NOTIFICATIONS = 200;

  /** The view is made on the stream's thread, as the event loop must not do the work. */
  private record Update(String event, Supplier<View> view) {}

  private final Identity identity;
  private final String server;
  private final Questions questions;
  private final BlockingQueue<Update> updates = new LinkedBlockingQueue<>();
  private final Transcript transcript = new Transcript();
  private int logged;

  ShownCall(Identity identity, String server, Questions questions) {
    this.server = server;
    this.identity = identity;
    this.questions = questions;
  }

  void run(Gateway gateway, Message request, Events events) {
    DirectCall call = new DirectCall(gateway, identity, this);
    long start = System.nanoTime();
    transcript.sent(request);
    call.start(request)
        .onSuccess(
            response -> end(response.withId(request.id()), (System.nanoTime() - start) / 1000));
    try {
      relayTo(events);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      call.cancel("Cancelled in the console");
    }
  }

  private void relayTo(Events events) throws InterruptedException {
    while (events.isOpen()) {
      Update update = updates.poll(CHECK_MILLIS, TimeUnit.MILLISECONDS);
      if (update != null) {
        events.send(update.event, update.view.get());
        if (update.event.equals(RESULT)) {
          return;
        }
      }
    }
  }

  private void end(Message response, long micros) {
    transcript.received(response);
    show(
        RESULT,
        () ->
            View.of("tools/result")
                .with("response", response)
                .with("micros", micros)
                .with("messages", transcript.lines()));
  }

  @Override
  public Fields capabilities() {
    return CAPABILITIES;
  }

  @Override
  public LogLevel logLevel() {
    return LogLevel.INFO;
  }

  @Override
  public void told(Message notification) {
    transcript.received(notification);
    if (notification.is(Method.PROGRESS) && updates.size() < MOST_NOTIFICATIONS) {
      show("progress", () -> View.of("tools/progress").with("progress", notification.params()));
    } else if (notification.is(Method.LOG) && ++logged <= MOST_NOTIFICATIONS) {
      show("log", () -> View.of("tools/log").with("log", notification.params()));
    }
  }

  @Override
  public void asked(Message message, CompletableFuture<Fields> answer) {
    transcript.received(message);
    Question question = questions.open(identity, message.params(), answer);
    show(
        "question",
        () -> View.of("tools/question").with("question", question).with("server", server));
    var unused =
        answer.whenComplete(
            (result, withdrawn) -> {
              if (result != null) {
                transcript.sent(Message.result(result).withId(message.id()));
              }
              show("settled", () -> View.of("tools/settled").with("id", question.id()));
            });
  }

  private void show(String event, Supplier<View> view) {
    updates.add(new Update(event, view));
  }
}
