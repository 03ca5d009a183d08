package dev.patchbay.console;

import io.vertx.core.Context;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** A download that is too large to hold. Its text is drawn only as fast as the browser takes it. */
public record Export(String fileName, String contentType, Stream<String> chunks) {

  /** After a failure the connection is cut, so that half a file is not taken for the whole. */
  void send(Context loop, HttpServerRequest request, Visit visit, Predicate<String> write) {
    Response head = Reply.download(fileName, contentType, new byte[0]).respond(visit);
    loop.runOnContext(now -> head.begin(request).setChunked(true));
    try (chunks) {
      if (chunks.allMatch(write)) {
        loop.runOnContext(now -> request.response().end());
      }
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Export.class)
          .info("An export was cut short: {}", Problem.of(e).message());
      loop.runOnContext(now -> request.connection().close());
    }
  }
}
