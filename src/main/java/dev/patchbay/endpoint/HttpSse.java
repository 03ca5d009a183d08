package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** HTTP+SSE for 2024-11-05 clients: all goes out on {@code /sse}, and comes in by POST. */
final class HttpSse {
  static final String MESSAGES_PATH = "/messages";
  static final String SESSION_PARAM = "sessionId";

  private record Client(ClientSession session, HttpReply stream) {}

  private final Arrival arrival;
  private final Sessions sessions;
  private final Buffers buffers;
  private final Map<String, Client> clients = new HashMap<>();

  HttpSse(Arrival arrival, Sessions sessions, Buffers buffers) {
    this.arrival = arrival;
    this.sessions = sessions;
    this.buffers = buffers;
  }

  void open(Identity identity, HttpReply stream) {
    String id = arrival.newId();
    ClientSession session = sessions.openPinned(id, identity);
    clients.put(id, new Client(session, stream));
    session.onEnd(() -> clients.remove(id));
    stream.openStream(
        "event: endpoint\ndata: " + MESSAGES_PATH + "?" + SESSION_PARAM + "=" + id + "\n\n");
    session.attach(stream);
    stream.onDisconnect(session::end);
  }

  void post(Json json, Identity identity, @Nullable String sessionId, HttpReply reply) {
    Courier courier = arrival.courier();
    if (sessionId != null && courier.cluster.isElsewhere(sessionId)) {
      Fields errand =
          Errand.SERVE.onBehalfOf(identity).with("message", json).with(SESSION_PARAM, sessionId);
      courier.forward(
          courier.cluster.nodeOf(sessionId),
          errand,
          null,
          reply,
          () -> reply.fail(null, unknown()));
      return;
    }
    Client client = clients.get(sessionId);
    if (client == null || !client.session.identity().id().equals(identity.id())) {
      throw unknown();
    }
    int size = json.size();
    buffers.reserve(size);
    reply.drop();
    arrival
        .inbox()
        .accept(
            json,
            new Sender(identity, client.session, null, arrival),
            new SharedStream(client.stream::send, () -> buffers.release(size)));
  }

  private static RpcException unknown() {
    return RpcException.invalidRequest("The session is unknown or has ended. Open /sse again.")
        .status(404);
  }
}
