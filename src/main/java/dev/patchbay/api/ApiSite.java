package dev.patchbay.api;

import dev.patchbay.config.ConfigException;
import dev.patchbay.endpoint.Reception;
import dev.patchbay.endpoint.Site;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.StoreException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The API's place on the HTTP port. Nothing else of it loads until it is asked for. */
public final class ApiSite implements Site {
  static final String ROOT = "/api";

  private final Context loop;
  private final Callable<Api> builder;
  private @Nullable Future<Api> api;

  /** The builder runs once, on a thread that may block. */
  public ApiSite(Context loop, Callable<Api> builder) {
    this.loop = loop;
    this.builder = builder;
  }

  @Override
  public boolean serves(String path) {
    return path.equals(ROOT) || path.startsWith(ROOT + "/");
  }

  @Override
  public void handle(HttpServerRequest request, Reception reception) {
    request.pause();
    api = api != null ? api : loop.executeBlocking(builder, false);
    api.compose(built -> built.serve(request, reception))
        .onFailure(failure -> refuse(request, explain(failure), reception));
  }

  private static RpcException explain(Throwable failure) {
    if (failure instanceof ConfigException) {
      return RpcException.invalidRequest(String.valueOf(failure.getMessage()));
    }
    if (failure instanceof StoreException || failure instanceof IOException) {
      return RpcException.internal(String.valueOf(failure.getMessage()))
          .status(failure instanceof IOException ? 502 : 503);
    }
    RpcException error = RpcException.of(failure);
    return error.status() != 200
        ? error
        : error.status(failure instanceof RpcException ? 400 : 500);
  }

  private static void refuse(HttpServerRequest request, RpcException refusal, Reception reception) {
    Json wait = refusal.error().fields("data").get(RpcException.RETRY_AFTER);
    if (refusal.status() == 401) {
      request.response().putHeader("WWW-Authenticate", "Bearer");
    } else if (wait != null && wait.isNumber()) {
      request.response().putHeader(HttpHeaders.RETRY_AFTER, wait.toString());
    }
    Answer.of(Fields.of("error", refusal.error())).send(request, refusal.status(), reception);
  }
}
