package dev.patchbay.upstream;

import dev.patchbay.io.Futures;
import dev.patchbay.io.StreamPipes;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Puts a {@link LocalServer} behind the same timeouts, limits and cancellation as any other. */
final class LocalTransport implements Transport {
  private static final int MAX_THREADS = 64;
  private static final long CLEAN_UP_MILLIS = 500;
  private static final long CLOSE_MILLIS = 3000;

  /** It announces any change to its lists. */
  private static final Fields LASTING =
      Fields.EMPTY.with("ttlMs", 3_600_000).with("cacheScope", "private");

  private final Context loop;
  private final LocalServer server;
  private final Listener listener;
  private final ThreadPoolExecutor workers;
  private final Map<Long, FutureTask<Void>> running = new HashMap<>();
  private final Promise<LocalServer.Service> service = Promise.promise();
  private final Promise<Void> closed = Promise.promise();

  LocalTransport(Context loop, LocalServer server, Listener listener) {
    this.loop = loop;
    this.server = server;
    this.listener = listener;
    // Threads of its own, so that a server that hangs starves no other.
    this.workers =
        new ThreadPoolExecutor(
            MAX_THREADS,
            MAX_THREADS,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> StreamPipes.daemon(server.label(), task));
    workers.allowCoreThreadTimeOut(true);
  }

  @Override
  public Future<Void> open() {
    workers.execute(
        () -> {
          try {
            LocalServer.Service started = server.start();
            started.announceTo(kind -> tell(Message.notification(kind.changed()), SHARED_STREAM));
            loop.runOnContext(now -> service.complete(started));
          } catch (Throwable e) {
            String reason = Objects.requireNonNullElse(e.getMessage(), e.toString());
            loop.runOnContext(
                now ->
                    service.fail(new ServerFailure(Kind.UNREACHABLE, "cannot start: " + reason)));
          }
        });
    return service.future().mapEmpty();
  }

  /** It has no use for notifications, and asks nothing. */
  @Override
  public Future<Void> send(Message message) {
    return Future.succeededFuture();
  }

  @Override
  public Future<Void> request(long callId, Message request, ParamHeaders paramHeaders) {
    LocalServer.Service started = service.future().result();
    LocalCall call = call(callId, request);
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              byte[] response =
                  respond(started, request, call).withId(request.id()).json().toBytes();
              loop.runOnContext(
                  now -> {
                    running.remove(callId);
                    listener.received(response, callId);
                  });
            },
            null);
    running.put(callId, task);
    workers.execute(task);
    return Future.succeededFuture();
  }

  private LocalCall call(long callId, Message request) {
    Identity caller = listener.callerOf(callId);
    Json token = request.meta().get(Meta.PROGRESS_TOKEN);
    return new LocalCall() {
      @Override
      public Identity caller() {
        return caller;
      }

      @Override
      public boolean wantsProgress() {
        return token != null;
      }

      @Override
      public void progress(long done, long total, String message) {
        if (token != null) {
          Fields params =
              Fields.of(Meta.PROGRESS_TOKEN, token)
                  .with("progress", done)
                  .with("total", total)
                  .with("message", message);
          tell(Message.notification(Method.PROGRESS).withParams(params), callId);
        }
      }
    };
  }

  private void tell(Message notification, long callId) {
    byte[] bytes = notification.json().toBytes();
    loop.runOnContext(now -> listener.received(bytes, callId));
  }

  private static Message respond(LocalServer.Service service, Message request, LocalCall call) {
    try {
      Fields result =
          request.is(Method.DISCOVER)
              ? Fields.of("supportedVersions", Json.arrayOfText(List.of(Revision.MODERN)))
                  .with("capabilities", service.capabilities())
              : service.answer(request, call);
      return Message.result(
          ListKind.requestedBy(request) == null ? result : result.withDefaults(LASTING));
    } catch (InterruptedException e) {
      return RpcException.internal("The call was cancelled.").toResponse(null);
    } catch (Throwable e) {
      // An Error in a plugin's code must not leave its call unanswered.
      return RpcException.of(e).toResponse(null);
    }
  }

  @Override
  public void abandon(long callId) {
    FutureTask<Void> task = running.remove(callId);
    if (task != null) {
      task.cancel(true);
    }
  }

  @Override
  public Future<Void> close() {
    if (workers.isShutdown()) {
      return closed.future();
    }
    workers.shutdownNow();
    Promise<Void> stopped = Promise.promise();
    service
        .future()
        .onSuccess(
            started -> StreamPipes.daemon(server.label(), () -> stop(started, stopped)).start())
        .onFailure(never -> stopped.complete());
    Futures.atMost(loop.owner(), CLOSE_MILLIS, stopped.future()).onComplete(closed);
    return closed.future();
  }

  /** Interrupted calls get a moment to clean up first, since Patchbay may exit right after. */
  private void stop(LocalServer.Service started, Promise<Void> stopped) {
    try {
      var unused = workers.awaitTermination(CLEAN_UP_MILLIS, TimeUnit.MILLISECONDS);
      started.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      loop.runOnContext(now -> stopped.complete());
    }
  }
}
