package dev.patchbay.upstream;

import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.SseParser;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** HTTP+SSE: one stream from the server, which first names the URL to POST to. */
final class SseTransport implements Transport {
  private final Remote remote;
  private final int maxBytes;
  private final Listener listener;
  private final Cancellation closing = new Cancellation();
  private final Promise<Remote> endpoint = Promise.promise();

  SseTransport(Remote remote, int maxBytes, Listener listener) {
    this.remote = remote;
    this.maxBytes = maxBytes;
    this.listener = listener;
  }

  @Override
  public Future<Void> open() {
    Consumer<MultiMap> headers = into -> into.set(HttpHeaders.ACCEPT, McpHeaders.EVENT_STREAM);
    remote
        .send(new Remote.Request(HttpMethod.GET, headers, null, closing))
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

  private Future<Void> read(HttpClientResponse response) {
    if (response.statusCode() != 200 || !HttpBodies.isEventStream(response)) {
      return HttpRefusal.read(response)
          .compose(reply -> Future.failedFuture(reply.toFailure(false)));
    }
    return HttpBodies.events(
        response,
        new SseParser(maxBytes, this::event, ends -> listener.oversized(ends, SHARED_STREAM)));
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
    Consumer<MultiMap> headers = into -> into.set(HttpHeaders.ACCEPT, Remote.ACCEPT_BOTH);
    return endpoint
        .future()
        .compose(
            messages ->
                messages.send(
                    new Remote.Request(
                        HttpMethod.POST, headers, message.json(), new Cancellation())))
        .compose(response -> HttpRefusal.expectSuccess(response, true));
  }

  @Override
  public Future<Void> close() {
    closing.cancel("closed");
    return Future.succeededFuture();
  }
}
