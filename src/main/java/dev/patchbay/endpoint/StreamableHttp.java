package dev.patchbay.endpoint;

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

  void post(Json json, MultiMap headers, HttpReply reply) {
    try {
      if (json.isArray()) {
        inbox.accept(json, named(headers), headers, reply);
        return;
      }
      Message message = Message.of(json);
      boolean alone = stateless || Inbox.isModern(message, headers);
      inbox.accept(message, alone ? null : sessionFor(message, headers, reply), headers, reply);
    } catch (RpcException e) {
      reply.fail(Message.idOf(json), e);
    }
  }

  private @Nullable ClientSession sessionFor(Message message, MultiMap headers, HttpReply reply) {
    if (message.is(Method.INITIALIZE) && message.isRequest()) {
      String id = Sessions.newId();
      ClientSession session = sessions.open(id);
      reply.header(McpHeaders.SESSION, id);
      return session;
    }
    ClientSession session = named(headers);
    if (session == null && message.isRequest()) {
      reply.header(McpHeaders.SESSION, sessions.offer());
    }
    return session;
  }

  private @Nullable ClientSession named(MultiMap headers) {
    String id = stateless ? null : headers.get(McpHeaders.SESSION);
    return id == null ? null : sessions.find(id);
  }

  void get(MultiMap headers, HttpReply reply) {
    ClientSession session = required(headers, reply);
    reply.openStream(":\n\n");
    session.followLists();
    session.attach(reply);
  }

  void delete(MultiMap headers, HttpReply reply) {
    required(headers, reply).end();
    reply.endEmpty(200);
  }

  private ClientSession required(MultiMap headers, HttpReply reply) {
    ClientSession session = named(headers);
    if (session == null) {
      reply.header(HttpHeaders.ALLOW, "POST");
      throw RpcException.invalidRequest("Without a session, this endpoint takes only POST.")
          .status(405);
    }
    return session;
  }
}
