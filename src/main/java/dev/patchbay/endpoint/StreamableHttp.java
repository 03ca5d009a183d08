package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/** The {@code /mcp} endpoint: both eras by POST, and a legacy session's GET and DELETE. */
record StreamableHttp(Arrival arrival, Sessions sessions, boolean stateless) {
  private static final Fields ENDED =
      Fields.EMPTY.with("success", true).with("message", "The session has ended.");

  void post(Json json, Identity identity, MultiMap headers, HttpReply reply) {
    try {
      Message message = json.isArray() ? null : Message.of(json);
      boolean alone =
          hasNoSessions(identity) || (message != null && Inbox.isModern(message, headers));
      String id = alone || opensSession(message) ? null : headers.get(McpHeaders.SESSION);
      ClientSession session =
          id != null ? sessions.use(id, identity) : alone ? null : begin(message, identity, reply);
      if (id != null && session == null) {
        sessions
            .find(id, identity)
            .onSuccess(held -> post(json, identity, headers, reply))
            .onFailure(refusal -> reply.fail(Message.idOf(json), refusal));
      } else if (message == null) {
        arrival.inbox().accept(json, new Sender(identity, session, headers, arrival), reply);
      } else {
        arrival.inbox().accept(message, new Sender(identity, session, headers, arrival), reply);
      }
    } catch (RpcException e) {
      reply.fail(Message.idOf(json), e);
    }
  }

  private static boolean opensSession(@Nullable Message message) {
    return message != null && message.is(Method.INITIALIZE) && message.isRequest();
  }

  /** A request with no session gets an id for one. Only a handshake opens it at once. */
  private @Nullable ClientSession begin(
      @Nullable Message message, Identity identity, HttpReply reply) {
    if (message == null || !message.isRequest()) {
      return null;
    }
    Replica opened = opensSession(message) ? sessions.open(identity, message.params()) : null;
    reply.header(McpHeaders.SESSION, opened == null ? sessions.offer(identity) : opened.id);
    return opened == null ? null : opened.session;
  }

  /** Strangers get none, since they could use them all up. */
  private boolean hasNoSessions(Identity identity) {
    return stateless || identity.isPublic();
  }

  void get(Identity identity, MultiMap headers, HttpReply reply) {
    required(identity, headers, reply)
        .compose(replica -> replica.takeStream().map(replica))
        .onFailure(refusal -> reply.fail(null, refusal))
        .onSuccess(
            replica -> {
              if (reply.isOver()) {
                return;
              }
              reply.openStream(":\n\n");
              if (replica.session.hasEnded() || !replica.hasStream()) {
                reply.drop(); // It was overtaken by a DELETE, or by a newer stream.
              } else {
                replica.session.attach(reply);
              }
            });
  }

  void delete(Identity identity, MultiMap headers, HttpReply reply) {
    required(identity, headers, reply)
        .compose(replica -> replica.keep(Fact.ENDED, Fact.YES))
        .onFailure(refusal -> reply.fail(null, refusal))
        .onSuccess(ended -> reply.finish(ENDED, 200));
  }

  private Future<Replica> required(Identity identity, MultiMap headers, HttpReply reply) {
    String id = hasNoSessions(identity) ? null : headers.get(McpHeaders.SESSION);
    if (id == null) {
      reply.header(HttpHeaders.ALLOW, "POST");
      throw RpcException.invalidRequest("Without a session, this endpoint takes only POST.")
          .status(405);
    }
    return sessions.find(id, identity);
  }
}
