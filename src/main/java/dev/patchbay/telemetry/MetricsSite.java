package dev.patchbay.telemetry;

import dev.patchbay.endpoint.Reception;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;

/**
 * Serves {@code /metrics} to whoever may use {@code /mcp}. Prometheus's library loads with the
 * first scrape.
 */
public record MetricsSite(Gateway gateway, Meters meters) implements Site {
  @Override
  public boolean serves(String path) {
    return path.equals("/metrics");
  }

  @Override
  public void handle(HttpServerRequest request, Reception reception) {
    reception
        .admit(request)
        .map(this::scrapeFor)
        .compose(scrape -> gateway.vertx().executeBlocking(scrape::toText, false))
        .onSuccess(
            text ->
                request
                    .response()
                    .putHeader(HttpHeaders.CONTENT_TYPE, Scrape.CONTENT_TYPE)
                    .end(text))
        .onFailure(failure -> refuse(request, RpcException.of(failure)));
  }

  private Scrape scrapeFor(Identity client) {
    if (client.isPublic()) {
      throw RpcException.unauthorized("A key is needed. Send it as 'Authorization: Bearer KEY'.");
    }
    return new Scrape(gateway, meters, client);
  }

  private static void refuse(HttpServerRequest request, RpcException refusal) {
    if (refusal.status() == 401) {
      request.response().putHeader("WWW-Authenticate", "Bearer");
    }
    request
        .response()
        .setStatusCode(refusal.status() == 200 ? 500 : refusal.status())
        .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
        .end(refusal.getMessage() + "\n");
  }
}
