package dev.patchbay.console;

import dev.patchbay.endpoint.Nodes;
import dev.patchbay.endpoint.Reception;
import dev.patchbay.endpoint.Seats;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Takes a request off the event loop, checks who made it, and has a page answer it. */
final class Dispatcher {
  /** An open stream holds one. */
  private static final int MOST_THREADS = 512;

  private static final int MAX_STRANGER_BYTES = 16 * 1024;

  final Sessions sessions;
  final Set<Runnable> onStop = ConcurrentHashMap.newKeySet();
  volatile ToIntFunction<Visit> unread = visit -> 0;
  @Nullable Reception reception;

  private final Context loop;

  private final Nodes nodes;
  private final Seats seats = new Seats("console", MOST_THREADS);

  Dispatcher(Context loop, Sessions sessions, Nodes nodes) {
    this.nodes = nodes;
    this.loop = loop;
    this.sessions = sessions;
  }

  /** What is done for a visitor who is allowed. */
  private interface Work {
    void run(HttpServerRequest request, Visit visit) throws IOException;
  }

  Handler<RoutingContext> handler(Role role, int maxBytes, Page page) {
    return guarded(
        role, maxBytes, (request, visit) -> send(request, page.answer(visit).respond(visit)));
  }

  Handler<RoutingContext> streamer(Role role, int maxBytes, Routes.Streamer streamer) {
    return guarded(role, maxBytes, (request, visit) -> stream(request, visit, streamer));
  }

  Handler<RoutingContext> exporter(Role role, Function<Visit, Export> export) {
    return guarded(
        role,
        0,
        (request, visit) ->
            export.apply(visit).send(loop, request, visit, chunk -> write(request, chunk)));
  }

  /** A body is read once its sender is allowed, and a stranger's before it can hold a thread. */
  private Handler<RoutingContext> guarded(Role role, int maxBytes, Work work) {
    return context -> {
      HttpServerRequest request = context.request();
      Visit stranger = new Visit(Asked.of(context, reception().baseUrl(request)), null, this);
      if (role == Role.ANYONE) {
        Future<byte[]> body = read(request, Math.min(maxBytes, MAX_STRANGER_BYTES));
        body.onComplete(
            over -> offLoop(request, () -> admit(request, stranger, role, () -> body, work)));
      } else {
        offLoop(request, () -> admit(request, stranger, role, () -> read(request, maxBytes), work));
      }
    };
  }

  private void offLoop(HttpServerRequest request, Runnable task) {
    try {
      seats.execute(task);
    } catch (RpcException full) {
      new Response(503).text("text/plain", Problem.of(full).message()).send(request);
    }
  }

  private void admit(
      HttpServerRequest request,
      Visit stranger,
      Role role,
      Supplier<Future<byte[]>> body,
      Work work) {
    Visit visit = stranger;
    try {
      visit = stranger.by(sessions.find(stranger.asked()).orElse(null));
      Guard.check(visit, role);
      Seats.Seat seat = role == Role.ANYONE ? () -> {} : seats.take(visit.identity());
      try (seat) {
        byte[] sent = visit.asked().onlyReads() ? new byte[0] : Futures.await(loop, body);
        visit = visit.withBody(sent);
        // Until it is given its body, a visit has only the parameters of its path.
        String nodeId = stranger.text("nodeId");
        if (nodes.isElsewhere(nodeId)) {
          loop.runOnContext(now -> nodes.forward(nodeId, request.resume(), Buffer.buffer(sent)));
        } else {
          work.run(request, visit);
        }
      }
    } catch (IOException | RuntimeException | StackOverflowError e) {
      send(request, Problem.of(e).respond(visit));
    }
  }

  private void send(HttpServerRequest request, Response response) {
    loop.runOnContext(now -> reception().track(request, response.send(request), response.size()));
  }

  /** Blocks while the browser is behind. False if it has left, or was cut off for stalling. */
  private boolean write(HttpServerRequest request, String chunk) {
    return Futures.await(
        loop,
        () ->
            Futures.attempt(
                    () ->
                        reception().track(request, request.response().write(chunk), chunk.length()))
                .map(true)
                .otherwise(false));
  }

  private Reception reception() {
    return Objects.requireNonNull(reception);
  }

  /** On the event loop. A page that takes no body gets an empty one. */
  private Future<byte[]> read(HttpServerRequest request, int maxBytes) {
    return maxBytes == 0
        ? Future.succeededFuture(new byte[0])
        : reception().read(request, maxBytes);
  }

  private void stream(HttpServerRequest request, Visit visit, Routes.Streamer streamer) {
    Events events = new Events(loop, request, visit, chunk -> write(request, chunk));
    Runnable end = events::end;
    onStop.add(end);
    try {
      events.open();
      streamer.run(visit, events);
    } catch (RuntimeException e) {
      events.send("problem", View.of("frame/notice").with("message", Problem.of(e).message()));
    } finally {
      onStop.remove(end);
      events.end();
    }
  }
}
