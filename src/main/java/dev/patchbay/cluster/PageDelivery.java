package dev.patchbay.cluster;

import dev.patchbay.net.Request;
import dev.patchbay.net.Response;
import io.netty.buffer.ByteBufUtil;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import java.util.regex.Pattern;

/** Sends a site's request on as it came, and relays the response, which must be a small one. */
record PageDelivery(HttpServerRequest page, Buffer body) implements Peer.Delivery {
  /** These describe one connection, and not the message. */
  private static final Pattern OF_ONE_HOP =
      Pattern.compile(
          "connection|keep-alive|transfer-encoding|content-length|expect|te|upgrade",
          Pattern.CASE_INSENSITIVE);

  @Override
  public Future<Response> send(Request request) {
    // Via keeps the other node from taking it for a request from its own machine.
    copy(page.headers(), request.headers().remove(HttpHeaders.HOST).add("Via", "1.1 patchbay"));
    return request.send(
        page.method().toNetty(), body.length(), out -> out.writeBytes(body.getBytes()));
  }

  @Override
  public Future<Void> receive(Response response) {
    HttpServerResponse out = page.response().setStatusCode(response.status());
    out.headers().clear();
    copy(response.headerLines(), out.headers());

    out.setChunked(response.length() != 0 && response.status() != 204 && response.status() != 304);
    return response
        .read(
            chunk -> {
              if (chunk.isReadable()) {
                out.write(Buffer.buffer(ByteBufUtil.getBytes(chunk)))
                    .onFailure(closed -> response.abort());
              }
            })
        .compose(read -> out.end());
  }

  private static void copy(Iterable<Map.Entry<String, String>> from, MultiMap to) {
    for (Map.Entry<String, String> header : from) {
      if (!OF_ONE_HOP.matcher(header.getKey()).matches()) {
        to.add(header.getKey(), header.getValue());
      }
    }
  }

  @Override
  public void onAbandon(Runnable action) {
    page.response().closeHandler(closed -> action.run());
  }

  void fail() {
    if (page.response().headWritten()) {
      page.connection().close();
    } else {
      page.response()
          .setStatusCode(502)
          .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
          .end("The Patchbay node that held this has stopped. Start it over.");
    }
  }
}
