package dev.patchbay.endpoint;

import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import io.vertx.core.MultiMap;
import org.jspecify.annotations.Nullable;

/** One request of a client, from its arrival to its one end: answered, failed or cancelled. */
final class Exchange {
  final Message request;
  final Identity identity;

  /** Null if the request stands alone. */
  final @Nullable ClientSession session;

  /** Null unless the request came by Streamable HTTP. */
  final @Nullable MultiMap headers;

  final Arrival arrival;

  private final Replies replies;
  private final Cancellation cancellation = new Cancellation();
  private boolean over;

  Exchange(Message request, Sender sender, Replies replies) {
    this.request = request;
    this.identity = sender.identity();
    this.session = sender.session();
    this.headers = sender.headers();
    this.arrival = sender.arrival();
    this.replies = replies;
    if (session != null) {
      session.began(this);
    }
  }

  Json id() {
    return request.id();
  }

  @Nullable String header(String name) {
    return headers == null ? null : headers.get(name);
  }

  Cancellation cancellation() {
    return cancellation;
  }

  void endless() {
    replies.endless();
  }

  void cancelOnDisconnect() {
    replies.onDisconnect(() -> cancel("The client disconnected"));
  }

  void cancel(String reason) {
    if (end()) {
      cancellation.cancel(reason);
      replies.drop();
    }
  }

  boolean send(Message event) {
    return !over && replies.send(event.json());
  }

  void answer(Message response, int status) {
    if (end()) {
      replies.finish(response.withId(id()).json(), status);
    }
  }

  /** A request that needs another node goes on there, as that node's exchange. */
  void fail(Throwable failure) {
    if (!end()) {
      return;
    }
    if (failure instanceof Elsewhere elsewhere) {
      forward(elsewhere.node, request, replies);
    } else {
      replies.fail(id(), failure);
    }
  }

  void forward(String node, Message message, Replies way) {
    arrival.forward(node, message, new Sender(identity, session, headers, arrival), way);
  }

  private boolean end() {
    if (over) {
      return false;
    }
    over = true;
    if (session != null) {
      session.ended(this);
    }
    return true;
  }
}
