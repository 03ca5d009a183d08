package dev.patchbay.endpoint;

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

  void open(HttpReply stream) {
    String id = Sessions.newId();
    ClientSession session = sessions.open(id);
    clients.put(id, new Client(session, stream));
    session.onEnd(() -> clients.remove(id));
    stream.openStream(
        "event: endpoint\ndata: " + MESSAGES_PATH + "?" + SESSION_PARAM + "=" + id + "\n\n");
    session.attach(stream);
    stream.onDisconnect(session::end);
  }

  void post(Json json, @Nullable String sessionId, HttpReply reply) {
    Client client = clients.get(sessionId);
    if (client == null) {
      throw RpcException.invalidRequest("The session is unknown or has ended. Open /sse again.")
          .status(404);
    }
    buffers.reserve(json.size());
    reply.drop();
    inbox.accept(json, client.session, null, new OnStream(client.stream, json.size()));
  }

  private final class OnStream implements Replies {
    private final HttpReply stream;
    private final int requestBytes;

    OnStream(HttpReply stream, int requestBytes) {
      this.stream = stream;
      this.requestBytes = requestBytes;
    }

    @Override
    public boolean send(Json event) {
      return stream.send(event);
    }

    @Override
    public void finish(Json answer, int status) {
      stream.send(answer);
      drop();
    }

    @Override
    public void drop() {
      buffers.release(requestBytes);
    }
  }
}
