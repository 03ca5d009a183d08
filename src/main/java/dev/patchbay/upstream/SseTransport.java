package dev.patchbay.upstream;

import dev.patchbay.net.Response;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.SseParser;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.netty.handler.codec.http.HttpMethod;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** HTTP+SSE: one stream from the server, which first names the URL to POST to. */
final class SseTransport implements Transport {

  private final Remote remote;
  private final Posts posts;
  private final Map<Long, Cancellation> unacknowledged = new HashMap<>();
  private final int maxBytes;
  private final Listener listener;
  private final Cancellation closing = new Cancellation();
  private final Promise<Remote> endpoint = Promise.promise();

  SseTransport(Vertx vertx, Remote remote, int maxBytes, Listener listener) {
    this.posts = new Posts(vertx);
    this.remote = remote;
    this.maxBytes = maxBytes;
    this.listener = listener;
  }

  @Override
  public Future<Void> open() {
    Consumer<MultiMap> headers = into -> into.set(HttpHeaders.ACCEPT, McpHeaders.EVENT_STREAM);
    remote
        .send(new Remote.Order(HttpMethod.GET, headers, null, closing))
        .compose(this::read)
        .onComplete(
            (ended, failure) -> {
              ServerFailure cause =
                  failure == null
                      ? new ServerFailure(Kind.LOST, "closed its event stream.")
                      : ServerFailure.lost(failure);
              endpoint.tryFail(cause);
              listener.closed(cause);
            });
    return endpoint.future().mapEmpty();
  }

  private Future<Void> read(Response response) {
    if (response.status() != 200 || !HttpBodies.isEventStream(response)) {
      return HttpRefusal.read(response)
          .compose(reply -> Future.failedFuture(reply.toFailure(false)));
    }
    return response.read(
        new SseParser(maxBytes, this::event, ends -> listener.oversized(ends, SHARED_STREAM))
            ::feed);
  }

  private void event(String type, byte[] data) {
    if (type.equals(SseParser.MESSAGE)) {
      listener.received(data, SHARED_STREAM);
    } else if (type.equals("endpoint")) {
      try {
        endpoint.tryComplete(remote.at(new String(data, StandardCharsets.UTF_8).strip()));
      } catch (ServerFailure refused) {
        endpoint.tryFail(refused);
      }
    }
  }

  @Override
  public Future<Void> send(Message message) {
    return endpoint
        .future()
        .compose(messages -> posts.send(messages, message, headersFor(message), true));
  }

  /** Some servers acknowledge a request only when they have carried it out. */
  @Override
  public Future<Void> request(long callId, Message request, ParamHeaders paramHeaders) {
    Cancellation abort = new Cancellation();
    unacknowledged.put(callId, abort);
    return endpoint
        .future()
        .compose(messages -> posts.send(messages, request, headersFor(request), true, abort))
        .andThen((sent, failure) -> unacknowledged.remove(callId));
  }

  private static Consumer<MultiMap> headersFor(Message message) {
    return headers ->
        TraceHeaders.write(message, headers.set(HttpHeaders.ACCEPT, Remote.ACCEPT_BOTH));
  }

  @Override
  public void abandon(long callId) {
    Cancellation abort = unacknowledged.remove(callId);
    if (abort != null) {
      abort.cancel("abandoned");
    }
  }

  @Override
  public Future<Void> close() {
    closing.cancel("closed");
    posts.close();
    return Future.succeededFuture();
  }
}
