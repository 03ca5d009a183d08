package dev.patchbay.endpoint;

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

  private final Inbox inbox;
  private final Sessions sessions;
  private final Buffers buffers;
  private final Map<String, Client> clients = new HashMap<>();

  HttpSse(Inbox inbox, Sessions sessions, Buffers buffers) {
    this.inbox = inbox;
    this.sessions = sessions;
    this.buffers = buffers;
  }

  void open(Identity identity, HttpReply stream) {
    String id = Sessions.newId();
    ClientSession session = sessions.open(id, identity);
    clients.put(id, new Client(session, stream));
    session.onEnd(() -> clients.remove(id));
    stream.openStream(
        "event: endpoint\ndata: " + MESSAGES_PATH + "?" + SESSION_PARAM + "=" + id + "\n\n");
    session.attach(stream);
    stream.onDisconnect(session::end);
  }

  void post(Json json, Identity identity, @Nullable String sessionId, HttpReply reply) {
    Client client = clients.get(sessionId);
    if (client == null || !client.session.identity().id().equals(identity.id())) {
      throw RpcException.invalidRequest("The session is unknown or has ended. Open /sse again.")
          .status(404);
    }
    int size = json.size();
    buffers.reserve(size);
    reply.drop();
    inbox.accept(
        json,
        new Sender(identity, client.session, null),
        new SharedStream(client.stream::send, () -> buffers.release(size)));
  }
}
