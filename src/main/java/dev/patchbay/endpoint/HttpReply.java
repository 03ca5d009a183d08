package dev.patchbay.endpoint;

import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import org.jspecify.annotations.Nullable;

/**
 * The response to one HTTP request. Its headers are held until the first event or heartbeat, so an
 * error can still set the status and a plain answer goes as JSON.
 */
final class HttpReply implements Replies {
  private static final Buffer HEARTBEAT = Buffer.buffer(":\n\n");

  private final HttpServerRequest request;
  private final HttpServerResponse response;
  private final OpenReplies open;
  private final boolean acceptsJson;
  private final boolean acceptsEvents;
  private Identity client = Identity.PUBLIC;
  private Buffers.@Nullable Backlog backlog;
  private @Nullable Runnable onDisconnect;
  private long requestBytes;
  private long lastWriteAt = Sweep.now();
  private boolean streaming;
  private boolean gathering;
  private boolean endless;
  private boolean over;

  /** Any Accept is served. Only one that names just one of the two types narrows the choice. */
  HttpReply(HttpServerRequest request, OpenReplies open) {
    this.request = request;
    this.response = request.response();
    this.open = open;
    String accept = request.getHeader(HttpHeaders.ACCEPT);
    boolean any = accept == null || accept.contains("*");
    boolean json = any || accept.contains("application/json");
    boolean events = any || accept.contains("text/event-stream");
    this.acceptsJson = json || !events;
    this.acceptsEvents = events;
    response.closeHandler(closed -> disconnected());
    open.add(this);
  }

  HttpReply header(CharSequence name, CharSequence value) {
    response.putHeader(name, value);
    return this;
  }

  /** The reply is cut off if this client is no longer let in. */
  void belongsTo(Identity admitted) {
    client = admitted;
  }

  /** Counts the request's bytes against the buffer limit until it has been answered. */
  void hold(int bytes) {
    open.buffers.reserve(bytes);
    requestBytes += bytes;
    lastWriteAt = Sweep.now();
  }

  /** Starts the event stream now, for a client that waits for the headers. */
  void openStream(String firstEvent) {
    endless();
    startStream();
    track(response.write(firstEvent), firstEvent.length());
  }

  @Override
  public boolean send(Json event) {
    if (over || !(acceptsEvents || streaming)) {
      return false;
    }
    startStream();
    if (!gathering) {
      gathering = true;
      new ClientSocket(request).gatherWrites();
    }
    track(Framing.EVENT.write(event, response::write), event.size());
    return true;
  }

  @Override
  public void finish(Json answer, int status) {
    if (!end()) {
      return;
    }
    if (streaming || (!acceptsJson && status == 200)) {
      startStream();
      track(Framing.EVENT.write(answer, response::end), answer.size());
      return;
    }
    response.setStatusCode(status).putHeader(HttpHeaders.CONTENT_TYPE, McpHeaders.JSON);
    if (status == 401) {
      response.putHeader("WWW-Authenticate", open.challenge.apply(request));
    } else if (status == 429 || status == 503) {
      long seconds =
          answer.fields().fields("error").fields("data").integer(RpcException.RETRY_AFTER, 1);
      response.putHeader(HttpHeaders.RETRY_AFTER, Long.toString(seconds));
    }
    track(Framing.BODY.write(answer, response::end), answer.size());
  }

  @Override
  public void drop() {
    endEmpty(202);
  }

  void endEmpty(int status) {
    if (end()) {
      (streaming ? response : response.setStatusCode(status)).end();
    }
  }

  boolean isOver() {
    return over;
  }

  @Override
  public void endless() {
    endless = true;
  }

  @Override
  public void onDisconnect(Runnable action) {
    Runnable earlier = onDisconnect;
    onDisconnect =
        earlier == null
            ? action
            : () -> {
              earlier.run();
              action.run();
            };
  }

  /**
   * Keeps a quiet stream from being taken for dead. Ends an upload that has stopped, and the reply
   * to a key that is no longer valid.
   */
  void checkOn(long quietSince, long stalledSince) {
    if (!open.admission.stillAdmits(client)
        || (endless && System.currentTimeMillis() >= client.expiresAt())) {
      fail(null, open.admission.dismissal());
      runDisconnectActions();
    } else if (!request.isEnded()) {
      if (lastWriteAt <= stalledSince) {
        disconnect();
      }
    } else if (lastWriteAt <= quietSince && (acceptsEvents || streaming) && !over) {
      startStream();
      track(response.write(HEARTBEAT), HEARTBEAT.length());
    }
  }

  private void startStream() {
    if (!streaming) {
      streaming = true;
      response
          .setChunked(true)
          .putHeader(HttpHeaders.CONTENT_TYPE, McpHeaders.EVENT_STREAM)
          .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
          .putHeader("X-Accel-Buffering", "no");
    }
  }

  private void track(Future<Void> write, int size) {
    lastWriteAt = over ? lastWriteAt : Sweep.now();
    if (!write.isComplete()) {
      backlog =
          backlog != null
              ? backlog
              : open.buffers
              .new Backlog(true, new ClientSocket(request)::progress, this::disconnect);
      backlog.track(write, size);
    }
  }

  private void disconnect() {
    new ClientSocket(request).close();
    disconnected();
  }

  private void disconnected() {
    if (end()) {
      runDisconnectActions();
    }
  }

  private void runDisconnectActions() {
    if (onDisconnect != null) {
      onDisconnect.run();
    }
  }

  private boolean end() {
    if (over) {
      return false;
    }
    over = true;
    open.remove(this);
    open.buffers.release(requestBytes);
    return true;
  }
}
