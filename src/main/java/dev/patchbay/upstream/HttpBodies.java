package dev.patchbay.upstream;

import dev.patchbay.protocol.Chunks;
import dev.patchbay.protocol.Framing;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.SseParser;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;

/** Reads the body of a server's HTTP response. */
final class HttpBodies {
  private HttpBodies() {}

  static boolean isEventStream(HttpClientResponse response) {
    String type = response.getHeader(HttpHeaders.CONTENT_TYPE);
    String wanted = McpHeaders.EVENT_STREAM.toString();
    return type != null && type.regionMatches(true, 0, wanted, 0, wanted.length());
  }

  /** Ends when the stream does. */
  static Future<Void> events(HttpClientResponse response, SseParser parser) {
    Promise<Void> ended = Promise.promise();
    response
        .handler(chunk -> parser.feed(Framing.bytesOf(chunk)))
        .exceptionHandler(ended::tryFail)
        .endHandler(ended::tryComplete);
    return ended.future();
  }

  /** Stops reading as soon as the body is past the limit. */
  static Future<Chunks> whole(HttpClientResponse response, int maxBytes) {
    Promise<Chunks> read = Promise.promise();
    Chunks body = new Chunks(maxBytes);
    response
        .handler(
            chunk -> {
              body.add(Framing.bytesOf(chunk));
              if (body.isOversized() && read.tryComplete(body)) {
                response.request().reset();
              }
            })
        .exceptionHandler(read::tryFail)
        .endHandler(end -> read.tryComplete(body));
    return read.future();
  }
}
