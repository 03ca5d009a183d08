package dev.patchbay.bench;

import java.io.IOException;
import java.util.List;

/** A client of the JSON API. It puts each reply in an envelope, to be checked as any other. */
record ApiLink(HttpConnection connection) implements Link {
  @Override
  public List<String> exchange(Request request) throws IOException {
    switch (request.method()) {
      case Request.UPLOAD ->
          connection.send("PUT", "/api/documents/files/" + request.name(), request.body());
      case Request.PROMPT ->
          connection.send("POST", "/api/prompts/" + request.name(), request.body());
      default -> connection.send("POST", "/api/tools/" + request.name(), request.body());
    }
    String reply = String.join("", connection.awaitMessages());
    return List.of("{\"id\":" + request.id() + ",\"result\":" + reply + "}");
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
