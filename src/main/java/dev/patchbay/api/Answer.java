package dev.patchbay.api;

import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The body of a response. */
public record Answer(String contentType, Consumer<HttpServerResponse> ending) {
  static final Answer NOTHING = new Answer("", HttpServerResponse::end);

  static Answer of(Json value) {
    return new Answer("application/json", response -> Framing.BODY.write(value, response::end));
  }

  static Answer ofAll(Stream<? extends Json> values) {
    return of(Json.array(values.toList()));
  }

  /** It is never a type that a browser would show. */
  static Answer file(byte[] content) {
    return new Answer("application/octet-stream", response -> response.end(Buffer.buffer(content)));
  }

  void send(HttpServerRequest request, int status) {
    HttpServerResponse response =
        request
            .resume()
            .response()
            .setStatusCode(status)
            .putHeader("X-Content-Type-Options", "nosniff")
            .putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    if (!contentType.isEmpty()) {
      response.putHeader(HttpHeaders.CONTENT_TYPE, contentType);
    }
    ending.accept(response);
  }
}
