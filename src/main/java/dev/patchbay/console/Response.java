package dev.patchbay.console;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.nio.charset.StandardCharsets;

/** An HTTP response, with the headers that keep the console to itself. */
public final class Response {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
          + " img-src 'self' data:; media-src data:; form-action 'self'; base-uri 'none';"
          + " frame-ancestors 'none'";

  private final int status;
  private final MultiMap headers =
      HttpHeaders.headers()
          .set("Content-Security-Policy", POLICY)
          .set("X-Content-Type-Options", "nosniff")
          .set("Referrer-Policy", "same-origin")
          .set("Cross-Origin-Resource-Policy", "same-origin")
          .set("Cache-Control", "no-store");
  private byte[] body = new byte[0];

  Response(int status) {
    this.status = status;
  }

  Response header(String name, String value) {
    if (name.equals("Set-Cookie")) {
      headers.add(name, value);
    } else {
      headers.set(name, value);
    }
    return this;
  }

  Response body(String contentType, byte[] content) {
    body = content;
    return header("Content-Type", contentType);
  }

  Response text(String contentType, String text) {
    return body(contentType + "; charset=utf-8", text.getBytes(StandardCharsets.UTF_8));
  }

  /** On the event loop. What was not read of the request is dropped. */
  HttpServerResponse begin(HttpServerRequest request) {
    HttpServerResponse response = request.resume().response().setStatusCode(status);
    response.headers().addAll(headers);
    return response;
  }

  int size() {
    return body.length;
  }

  Future<Void> send(HttpServerRequest request) {
    return begin(request).end(Buffer.buffer(body));
  }
}
