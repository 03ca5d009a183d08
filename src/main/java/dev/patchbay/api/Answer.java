package dev.patchbay.api;

import dev.patchbay.endpoint.Reception;
import dev.patchbay.protocol.Json;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.stream.Stream;

/** The body of a response. */
@SuppressWarnings("ArrayRecordComponent")
public record Answer(String contentType, byte[] content) {
  static final Answer NOTHING = new Answer("", new byte[0]);

  static Answer of(Json value) {
    return new Answer("application/json", value.toBytes());
  }

  static Answer ofAll(Stream<? extends Json> values) {
    return of(Json.array(values.toList()));
  }

  /** It is never a type that a browser would show. */
  static Answer file(byte[] content) {
    return new Answer("application/octet-stream", content);
  }

  Future<Void> send(HttpServerRequest request, int status, Reception reception) {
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
    return reception.track(request, response.end(Buffer.buffer(content)), content.length);
  }
}
