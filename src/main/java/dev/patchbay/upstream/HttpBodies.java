package dev.patchbay.upstream;

import dev.patchbay.net.Response;
import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.McpHeaders;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;

/** Reads the body of a server's HTTP response. */
final class HttpBodies {
  private HttpBodies() {}

  static boolean isEventStream(Response response) {
    String type = response.header(HttpHeaders.CONTENT_TYPE);
    String wanted = McpHeaders.EVENT_STREAM.toString();
    return type != null && type.regionMatches(true, 0, wanted, 0, wanted.length());
  }

  /** Stops reading as soon as the body is past the limit. */
  static Future<Chunks> whole(Response response, int maxBytes) {
    Chunks body = new Chunks(maxBytes);
    body.expect(response.length());
    return response
        .read(
            chunk -> {
              body.add(chunk);
              if (body.isOversized()) {
                response.abort();
              }
            })
        .transform(
            (ended, failure) ->
                failure == null || body.isOversized()
                    ? Future.succeededFuture(body)
                    : Future.failedFuture(failure));
  }
}
