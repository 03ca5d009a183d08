package dev.patchbay.console;

import dev.patchbay.io.Futures;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** A download that is too large to hold. Its text is drawn only as fast as the browser takes it. */
public record Export(String fileName, String contentType, Stream<String> chunks) {

  /** After a failure the connection is cut, so that half a file is not taken for the whole. */
  void send(Context loop, HttpServerRequest request, Visit visit) {
    Response head = Reply.download(fileName, contentType, new byte[0]).respond(visit);
    loop.runOnContext(now -> head.begin(request).setChunked(true));
    try (chunks) {
      chunks.forEachOrdered(
          chunk ->
              Futures.await(
                  loop,
                  () ->
                      request
                          .response()
                          .write(chunk)
                          .recover(
                              gone ->
                                  Future.failedFuture(Problem.invalid("The browser has left.")))));
      loop.runOnContext(now -> request.response().end());
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Export.class)
          .info("An export was cut short: {}", Problem.of(e).message());
      loop.runOnContext(now -> request.connection().close());
    }
  }
}
