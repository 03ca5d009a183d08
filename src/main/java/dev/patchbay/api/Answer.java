package dev.patchbay.api;

import dev.patchbay.endpoint.Reception;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.Json;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.function.Function;
import java.util.stream.Stream;

/** The body of a response. */
public record Answer(
    String contentType, int size, Function<HttpServerResponse, Future<Void>> ending) {
  static final Answer NOTHING = new Answer("", 0, HttpServerResponse::end);

  static Answer of(Json value) {
    return new Answer(
        "application/json", value.size(), response -> Framing.BODY.write(value, response::end));
  }

  static Answer ofAll(Stream<? extends Json> values) {
    return of(Json.array(values.toList()));
  }

  /** It is never a type that a browser would show. */
  static Answer file(byte[] content) {
    return new Answer(
        "application/octet-stream",
        content.length,
        response -> response.end(Buffer.buffer(content)));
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
    return reception.track(request, ending.apply(response), size);
  }
}
