package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/** The {@code /mcp} endpoint: both eras by POST, and a legacy session's GET and DELETE. */
record StreamableHttp(Inbox inbox, Sessions sessions, boolean stateless) {
  private static final Fields ENDED =
      Fields.EMPTY.with("success", true).with("message", "The session has ended.");

  void post(Json json, Identity identity, MultiMap headers, HttpReply reply) {
    try {
      if (json.isArray()) {
        inbox.accept(json, new Sender(identity, named(identity, headers), headers), reply);
        return;
      }
      Message message = Message.of(json);
      boolean alone = hasNoSessions(identity) || Inbox.isModern(message, headers);
      inbox.accept(
          message,
          new Sender(
              identity, alone ? null : sessionFor(message, identity, headers, reply), headers),
          reply);
    } catch (RpcException e) {
      reply.fail(Message.idOf(json), e);
    }
  }

  /** Strangers get none, since they could use them all up. */
  private boolean hasNoSessions(Identity identity) {
    return stateless || identity.isPublic();
  }

  private @Nullable ClientSession sessionFor(
      Message message, Identity identity, MultiMap headers, HttpReply reply) {
    if (message.is(Method.INITIALIZE) && message.isRequest()) {
      String id = Sessions.newId();
      ClientSession session = sessions.open(id, identity);
      reply.header(McpHeaders.SESSION, id);
      return session;
    }
    ClientSession session = named(identity, headers);
    if (session == null && message.isRequest()) {
      reply.header(McpHeaders.SESSION, sessions.offer());
    }
    return session;
  }

  private @Nullable ClientSession named(Identity identity, MultiMap headers) {
    String id = hasNoSessions(identity) ? null : headers.get(McpHeaders.SESSION);
    return id == null ? null : sessions.find(id, identity);
  }

  void get(Identity identity, MultiMap headers, HttpReply reply) {
    ClientSession session = required(identity, headers, reply);
    reply.openStream(":\n\n");
    session.followLists();
    session.attach(reply);
  }

  void delete(Identity identity, MultiMap headers, HttpReply reply) {
    required(identity, headers, reply).end();
    reply.finish(ENDED, 200);
  }

  private ClientSession required(Identity identity, MultiMap headers, HttpReply reply) {
    ClientSession session = named(identity, headers);
    if (session == null) {
      reply.header(HttpHeaders.ALLOW, "POST");
      throw RpcException.invalidRequest("Without a session, this endpoint takes only POST.")
          .status(405);
    }
    return session;
  }
}
