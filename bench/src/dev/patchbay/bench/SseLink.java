package dev.patchbay.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A client of HTTP+SSE: it posts on one connection, and hears on another. */
final class SseLink implements Link {
  private final HttpConnection stream;
  private final HttpConnection posts;
  private final String endpoint;

  SseLink(int port) throws IOException {
    stream = new HttpConnection(port, Era.LEGACY);
    posts = new HttpConnection(port, Era.LEGACY);
    stream.send("GET", "/sse", "");
    List<String> events = new ArrayList<>();
    stream.readInto(events, () -> !events.isEmpty());
    stream.requireSuccess();
    endpoint = events.get(0).strip();
    Client.requireInitialized(Json.of(ask(Era.initialize()).get(0)));
    post(Era.INITIALIZED);
  }

  @Override
  public List<String> exchange(Request request) throws IOException {
    return ask(request.message(Era.LEGACY));
  }

  private List<String> ask(String message) throws IOException {
    post(message);
    List<String> messages = new ArrayList<>();
    stream.readInto(messages, () -> messages.stream().anyMatch(Link::isAnswer));
    return messages;
  }

  private void post(String message) throws IOException {
    posts.send("POST", endpoint, message);
    posts.awaitMessages();
    posts.requireSuccess();
  }

  @Override
  public void close() throws IOException {
    try (posts) {
      stream.close();
    }
  }
}
