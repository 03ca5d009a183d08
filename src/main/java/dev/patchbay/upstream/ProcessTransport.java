package dev.patchbay.upstream;

import dev.patchbay.config.Limits;
import dev.patchbay.io.Child;
import dev.patchbay.io.Futures;
import dev.patchbay.io.PipeListener;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LineFramer;
import dev.patchbay.protocol.Message;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server that is a child process, with one message a line on its stdin and stdout. */
final class ProcessTransport implements Transport {
  /** Exit and end of output come in either order, and a grandchild may keep the pipes open. */
  private static final long LAST_WORDS_MILLIS = 250;

  private static final long POLITE_EXIT_MILLIS = 1000;

  private final Context loop;
  private final Launch launch;
  private final Reaper reaper;
  private final ServerLog log;
  private final int maxBytes;
  private final WriteQueue queue;
  private final Listener listener;
  private final Promise<Void> stdoutEnded = Promise.promise();
  private final Promise<Void> stderrEnded = Promise.promise();
  private final Promise<Void> exited = Promise.promise();
  private Future<Child> child = Future.failedFuture("not started");
  private volatile String mark = "";

  private @Nullable Future<Void> closed;

  ProcessTransport(
      Context loop, Launch launch, Reaper reaper, ServerLog log, Limits limits, Listener listener) {
    this.loop = loop;
    this.launch = launch;
    this.reaper = reaper;
    this.log = log;
    this.maxBytes = limits.maxMessageBytes();
    this.queue = new WriteQueue(limits);
    this.listener = listener;
  }

  @Override
  public Future<Void> open() {
    LineFramer stdout =
        new LineFramer(
            maxBytes,
            line -> listener.received(line, SHARED_STREAM),
            line -> listener.oversized(line, SHARED_STREAM));
    LineFramer stderr =
        new LineFramer(
            ServerLog.MAX_LINE_BYTES,
            log::stderr,
            line -> log.warn("wrote a very long stderr line"));
    child =
        Child.start(
                loop,
                () -> {
                  ProcessBuilder builder = launch.prepare();
                  mark = reaper.adopt(builder);
                  return builder;
                },
                lines(stdout, stdoutEnded),
                lines(stderr, stderrEnded))
            .onSuccess(this::supervise);
    return child.<Void>mapEmpty().recover(failure -> Future.failedFuture(notStarted(failure)));
  }

  private static PipeListener lines(LineFramer framer, Promise<Void> ended) {
    return new PipeListener(
        framer::feed,
        () -> {
          framer.finish();
          ended.complete();
        });
  }

  private static ServerFailure notStarted(Throwable failure) {
    return failure instanceof ServerFailure known
        ? known
        : new ServerFailure(Kind.UNREACHABLE, "cannot start: " + failure.getMessage());
  }

  private void supervise(Child started) {
    Process process = started.process();
    reaper.watch(process);
    Future.fromCompletionStage(process.onExit(), loop).onComplete(exit -> exited.complete());
    Future<Void> allOver =
        Futures.allEnded(List.of(exited.future(), stdoutEnded.future(), stderrEnded.future()));
    Future.any(exited.future(), stdoutEnded.future())
        .compose(first -> Futures.atMost(loop.owner(), LAST_WORDS_MILLIS, allOver))
        .onComplete(over -> listener.closed(new ServerFailure(Kind.LOST, obituary(process))));
  }

  private String obituary(Process process) {
    String end =
        process.isAlive() ? "closed its stdout." : "exited with code " + process.exitValue() + ".";
    String tail = log.stderrTail();
    return tail.isEmpty() ? end : end + " Its stderr ended with:\n" + tail;
  }

  @Override
  public Future<Void> send(Message message) {
    Json json = message.json();
    return queue.add(json.size(), () -> child.result().stdin().write(Framing.LINE.frame(json)));
  }

  @Override
  public Future<Void> close() {
    if (closed == null) {
      closed = child.compose(this::stop).otherwiseEmpty();
    }
    return closed;
  }

  /** The family is noted first: once the child has exited, its descendants cannot be traced. */
  private Future<Void> stop(Child running) {
    Process process = running.process();
    return loop.executeBlocking(() -> process.descendants().toList(), false)
        .compose(
            family -> {
              running.stdin().close();
              return Futures.atMost(loop.owner(), POLITE_EXIT_MILLIS, exited.future())
                  .compose(waited -> reaper.end(process, family, mark));
            });
  }
}
