package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Placement;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Does what the other nodes ask of this one. */
record Errands(
    Gateway gateway, Cluster cluster, Sessions sessions, StreamableHttp forwarded, HttpSse sse) {
  /** Room for what an errand says beside a client's message. */
  private static final int ENVELOPE_BYTES = 1024 * 1024;

  void receive(HttpServerRequest request, HttpReply reply) {
    if (!cluster.isFromNode(request)) {
      throw RpcException.invalidRequest(
              "This path is for the nodes of one cluster. The MCP endpoint is /mcp.")
          .status(Cluster.NOT_THIS_NODE);
    }
    RequestBody.read(
        request,
        reply,
        gateway.limits().maxMessageBytes() + ENVELOPE_BYTES,
        errand -> run(errand.fields(), request.headers(), reply),
        refusal -> reply.fail(null, refusal));
  }

  private void run(Fields errand, MultiMap headers, HttpReply reply) {
    Errand kind = Errand.kindOf(errand);
    if (kind == Errand.SERVE) {
      serve(errand, headers, reply);
      return;
    }
    if (kind == Errand.CALL) {
      Arrival arrival = forwarded.arrival();
      arrival
          .inbox()
          .accept(
              errand.fields("message"),
              new Sender(Errand.clientOf(errand), null, null, arrival),
              reply);
      return;
    }
    ClientSession session = sessions.held(errand.text("session"));
    if (kind == Errand.FIND_LINK) {
      reply.finish(link(errand, session), 200);
    } else if (kind == Errand.LEARN) {
      sessions.learn(Fact.of(errand)).onComplete(applied -> reply.drop());
    } else if (kind == Errand.MEET) {
      cluster.refresh().onComplete(known -> reply.drop());
    } else {
      if (session != null && kind == Errand.CANCEL) {
        session.cancel(Message.of(errand.fields("notice")));
      } else if (session != null) {
        errand.elements("messages").forEach(json -> session.sendHere(Message.of(json)));
      }
      reply.drop();
    }
  }

  private void serve(Fields errand, MultiMap headers, HttpReply reply) {
    Json message = Objects.requireNonNull(errand.get("message"));
    String stream = errand.text(HttpSse.SESSION_PARAM);
    if (stream == null) {
      forwarded.post(message, Errand.clientOf(errand), headers, reply);
    } else {
      sse.post(message, Errand.clientOf(errand), stream, reply);
    }
  }

  private Fields link(Fields errand, @Nullable ClientSession session) {
    String server =
        session == null && errand.has("session")
            ? null
            : gateway.linkerOf(
                Objects.toString(errand.text("uri")),
                new AbsentCaller(Errand.clientOf(errand), session, Placement.HERE));
    return server == null ? Fields.EMPTY : Fields.of("server", server);
  }
}
