package dev.patchbay.upstream;

import dev.patchbay.io.Backoff;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Sweep;
import dev.patchbay.net.Response;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.LineFramer;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.SseParser;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.collection.LongObjectMap;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streamable HTTP of both eras: a POST for each message, answered by JSON or by a stream. */
final class StreamableHttpTransport implements Transport {
  private static final long DEFAULT_RETRY_MILLIS = 1000;

  private static final int MAX_RESUME_FAILURES = 3;
  private static final long COURTESY_MILLIS = 1000;

  private final Vertx vertx;
  private final Remote remote;
  private final int maxBytes;
  private final Listener listener;
  private final LongObjectMap<Stream> streams = new LongObjectHashMap<>();
  private final Posts posts;
  private final Sweep lingerers;
  private @Nullable AsciiString session;
  private @Nullable AsciiString legacyRevision;

  StreamableHttpTransport(Vertx vertx, Remote remote, int maxBytes, Listener listener) {
    this.vertx = vertx;
    this.remote = remote;
    this.maxBytes = maxBytes;
    this.listener = listener;
    this.posts = new Posts(vertx);
    this.lingerers = new Sweep(vertx, COURTESY_MILLIS, this::closeAnsweredStreams);
  }

  @Override
  public Future<Void> open() {
    return Future.succeededFuture();
  }

  @Override
  public boolean hasCallStreams() {
    return true;
  }

  @Override
  public void negotiated(String revision) {
    legacyRevision = AsciiString.cached(revision);
  }

  @Override
  public Future<Void> send(Message message) {
    return posts.send(
        remote, message, into -> describe(message, ParamHeaders.NONE, into), session != null);
  }

  @Override
  public Future<Void> request(long callId, Message request, ParamHeaders paramHeaders) {
    Stream stream = new Stream(callId);
    Consumer<MultiMap> headers = into -> describe(request, paramHeaders, into);
    remote
        .send(new Remote.Order(HttpMethod.POST, headers, request.json(), stream.abort))
        .compose(
            response -> {
              String id =
                  request.is(Method.INITIALIZE) ? response.header(McpHeaders.SESSION) : null;
              session = id == null ? session : AsciiString.cached(id);
              return stream.read(response);
            })
        .onComplete((ended, failure) -> stream.ended(failure));
    return Future.succeededFuture();
  }

  private void describe(Message message, ParamHeaders paramHeaders, MultiMap headers) {
    headers.set(HttpHeaders.ACCEPT, Remote.ACCEPT_BOTH);
    identify(headers);
    TraceHeaders.write(message, headers);
    if (legacyRevision == null && message.meta().has(Meta.VERSION)) {
      headers.set(McpHeaders.VERSION, Revision.MODERN);
      McpHeaders.write(message, headers);
      paramHeaders.write(message, headers);
    }
  }

  private void identify(MultiMap headers) {
    if (session != null) {
      headers.set(McpHeaders.SESSION, session);
    }
    if (legacyRevision != null) {
      headers.set(McpHeaders.VERSION, legacyRevision);
    }
  }

  /** Waits briefly for the stream, since a server drops what it says before there is one. */
  @Override
  public Future<Void> listen() {
    Stream shared = new Stream(SHARED_STREAM);
    shared.get();
    return Futures.atMost(vertx, COURTESY_MILLIS / 4, shared.opened.future());
  }

  @Override
  public void abandon(long callId) {
    Stream stream = streams.remove(callId);
    if (stream != null) {
      stream.abort.cancel("abandoned");
    }
  }

  /** A server should end a stream with its answer. One that does not would use up the pool. */
  private boolean closeAnsweredStreams() {
    for (Stream stream : List.copyOf(streams.values())) {
      if (!stream.isWanted() && stream.sweepsUnwanted++ > 0) {
        abandon(stream.callId);
      }
    }
    return streams.size() > (streams.containsKey(SHARED_STREAM) ? 1 : 0);
  }

  @Override
  public Future<Void> close() {
    List.copyOf(streams.keySet()).forEach(this::abandon);
    posts.close();
    if (session == null) {
      return Future.succeededFuture();
    }
    Cancellation abort = new Cancellation();
    Future<HttpRefusal> deleted =
        remote
            .send(new Remote.Order(HttpMethod.DELETE, this::identify, null, abort))
            .compose(HttpRefusal::read);
    return Futures.atMost(vertx, COURTESY_MILLIS, deleted)
        .onSuccess(over -> abort.cancel("too slow"));
  }

  /** The responses that carry one call's messages, or the shared ones, across reconnections. */
  private final class Stream {
    final long callId;
    final Cancellation abort = new Cancellation();
    final Promise<Void> opened = Promise.promise();
    final Backoff backoff = new Backoff(500, 15_000);
    @Nullable String lastEventId;
    long retryMillis = DEFAULT_RETRY_MILLIS;

    int sweepsUnwanted;

    Stream(long callId) {
      this.callId = callId;
      streams.put(callId, this);
      lingerers.arm();
    }

    boolean isWanted() {
      return !abort.isCancelled() && (callId == SHARED_STREAM || listener.awaits(callId));
    }

    Future<Void> read(Response response) {
      if (response.status() >= 300) {
        return HttpRefusal.read(response).compose(this::refused);
      }
      if (HttpBodies.isEventStream(response)) {
        return readEvents(response);
      }
      return HttpBodies.whole(response, maxBytes)
          .map(
              body -> {
                body.end(
                    json -> answered(response, json), ends -> listener.oversized(ends, callId));
                return null;
              });
    }

    private void answered(Response response, byte[] json) {
      if (callId == SHARED_STREAM || (response.status() == 202 && LineFramer.isBlank(json))) {
        // There is no stream here; an answer, if one comes, takes the shared stream.
        streams.remove(callId);
      } else {
        listener.received(json, callId);
      }
    }

    private Future<Void> refused(HttpRefusal refusal) {
      if (legacyRevision != null && refusal.demandsModern()) {
        return Future.failedFuture(
            new ServerFailure(Kind.STALE, "no longer speaks " + legacyRevision + "."));
      }
      if (!refusal.answers(callId, session != null)) {
        return Future.failedFuture(refusal.toFailure(session != null));
      }
      listener.received(refusal.body().with("jsonrpc", "2.0").toBytes(), callId);
      return Future.succeededFuture();
    }

    private Future<Void> readEvents(Response response) {
      long openedAt = Sweep.now();
      if (!opened.tryComplete() && callId == SHARED_STREAM && lastEventId == null) {
        listener.missedEvents();
      }
      SseParser parser =
          new SseParser(maxBytes, this::event, ends -> listener.oversized(ends, callId));
      return response
          .read(parser::feed)
          .andThen(
              (ended, failure) -> {
                if (parser.lastEventId() != null
                    || Sweep.now() - openedAt >= DEFAULT_RETRY_MILLIS) {
                  backoff.reset();
                }
                lastEventId = parser.lastEventId() != null ? parser.lastEventId() : lastEventId;
                retryMillis = parser.retryMillis(retryMillis);
              });
    }

    private void event(String type, byte[] data) {
      if (type.equals(SseParser.MESSAGE)) {
        listener.received(data, callId);
      } else if (type.equals("endpoint")) {
        listener.failed(
            callId,
            new ServerFailure(Kind.WRONG_TRANSPORT, "speaks HTTP+SSE. Set \"type\": \"sse\"."));
      }
    }

    void get() {
      Consumer<MultiMap> headers =
          into -> {
            identify(into.set(HttpHeaders.ACCEPT, McpHeaders.EVENT_STREAM));
            if (lastEventId != null) {
              into.set("Last-Event-ID", lastEventId);
            }
          };
      remote
          .send(new Remote.Order(HttpMethod.GET, headers, null, abort))
          .compose(this::read)
          .onComplete((ended, failure) -> ended(failure));
    }

    void ended(@Nullable Throwable failure) {
      if (!streams.containsKey(callId) || !isWanted()) {
        streams.remove(callId);
      } else if (callId == SHARED_STREAM) {
        sharedStreamEnded(failure);
      } else if (lastEventId != null
          && legacyRevision != null
          && backoff.failures() < MAX_RESUME_FAILURES) {
        reconnect();
      } else {
        streams.remove(callId);
        listener.failed(callId, unanswered(failure));
      }
    }

    private ServerFailure unanswered(@Nullable Throwable failure) {
      // Once a stream has opened, the call has run, whatever a later request is told.
      return failure == null || opened.future().succeeded()
          ? new ServerFailure(Kind.LOST, "ended its response without an answer.")
          : ServerFailure.lost(failure);
    }

    private void sharedStreamEnded(@Nullable Throwable failure) {
      boolean everOpen = opened.future().succeeded();
      opened.tryFail("no stream");
      if (failure instanceof ServerFailure refusal && refusal.kind != Kind.UNREACHABLE) {
        if (everOpen && refusal.kind == Kind.STALE) {
          listener.failed(SHARED_STREAM, refusal);
          return;
        }
        if (!everOpen) {
          streams.remove(SHARED_STREAM);
          return;
        }
        lastEventId = null;
      }
      reconnect();
    }

    private void reconnect() {
      long wait = backoff.next();
      long delay = backoff.failures() == 1 ? retryMillis : Math.max(retryMillis, wait);
      vertx.setTimer(
          Math.max(10, delay),
          timer -> {
            if (isWanted()) {
              get();
            }
          });
    }
  }
}
