package dev.patchbay.api;

import dev.patchbay.config.Config;
import dev.patchbay.endpoint.Nodes;
import dev.patchbay.endpoint.Reception;
import dev.patchbay.endpoint.Seats;
import dev.patchbay.gateway.RateLimit;
import dev.patchbay.io.Futures;
import dev.patchbay.io.RecentMap;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Takes a request through its key, the rate limit and its operation's checks, to its handler. */
public final class Api {
  private static final int MOST_THREADS = 256;
  private static final int REMEMBERED_KEYS = 10_000;

  private final Context loop;
  private final Supplier<Config> config;
  private final Nodes nodes;
  private final Contract contract = Contract.load();
  private final List<Operation> operations = contract.operations();
  private final Map<String, Handlers.Handler> handlers = new HashMap<>();
  private final Map<String, RateLimit> rates = new RecentMap<>(REMEMBERED_KEYS);
  private final Seats seats = new Seats("API", MOST_THREADS);

  public Api(Context loop, Supplier<Config> config, Nodes nodes, List<Handlers> all)
      throws IOException {
    this.loop = loop;
    this.config = config;
    this.nodes = nodes;
    all.forEach(some -> handlers.putAll(some.byOperation()));
  }

  Future<Void> serve(HttpServerRequest request, Reception reception) {
    String path = request.path().substring(ApiSite.ROOT.length());
    if (path.equals("/openapi.json")) {
      return Answer.of(contract.document()).send(request, 200, reception).otherwiseEmpty();
    }
    return reception
        .admit(request)
        .map(this::counted)
        .compose(
            caller -> {
              Operation operation = operationAt(path, request);
              operation.checkOpenTo(caller);
              Seats.Seat seat = seats.take(caller);
              return answer(operation, path, caller, request, reception)
                  .andThen(over -> seat.close())
                  .compose(
                      answer ->
                          answer
                              .send(request, operation.successStatus, reception)
                              .otherwiseEmpty());
            });
  }

  private Future<Answer> answer(
      Operation operation,
      String path,
      Identity caller,
      HttpServerRequest request,
      Reception reception) {
    CompletableFuture<Void> abandoned = new CompletableFuture<>();
    request.response().closeHandler(closed -> abandoned.complete(null));
    long watch =
        loop.owner()
            .setPeriodic(
                500,
                id -> {
                  if (!reception.stillAdmits(caller)) {
                    abandoned.complete(null);
                    request.connection().close();
                  }
                });
    Handlers.Handler handler = Objects.requireNonNull(handlers.get(operation.id));
    String query = Objects.toString(request.query(), "");
    Future<byte[]> body =
        operation.takesBody()
            ? reception.read(request, config.get().limits().maxMessageBytes())
            : Future.succeededFuture(new byte[0]);
    return body.compose(
            bytes ->
                Futures.offLoop(
                    loop,
                    seats,
                    () ->
                        handler.answer(
                            new ApiCall(
                                caller,
                                operation.readParameters(path, query),
                                operation.readBody(bytes),
                                bytes,
                                abandoned))))
        .andThen(over -> loop.owner().cancelTimer(watch));
  }

  /**
   * Unlike at {@code /mcp}, a key is always needed. So no web page can make a request that counts.
   */
  private Identity counted(Identity caller) {
    if (!caller.isAuthenticated()) {
      throw RpcException.unauthorized(
          "The API needs a key, as 'Authorization: Bearer KEY'. Make one with 'patchbay key create'.");
    }
    int perMinute = config.get().limits().apiCallsPerMinute();
    if (perMinute > 0) {
      rates
          .computeIfAbsent(caller.id(), first -> new RateLimit("apiCallsPerMinute"))
          .count(perMinute, nodes.shareOf(perMinute));
    }
    return new Identity(
        caller.id(),
        caller.user(),
        Objects.requireNonNullElse(caller.workspace(), config.get().activeWorkspace()),
        caller.tools(),
        caller.admin(),
        caller.expiresAt());
  }

  private Operation operationAt(String path, HttpServerRequest request) {
    List<Operation> here = operations.stream().filter(operation -> operation.isAt(path)).toList();
    if (here.isEmpty()) {
      throw RpcException.invalidRequest("There is nothing here. See /api/openapi.json.")
          .status(404);
    }
    return here.stream()
        .filter(operation -> operation.method.equals(request.method().name()))
        .findFirst()
        .orElseThrow(
            () -> {
              String allowed =
                  here.stream()
                      .map(operation -> operation.method)
                      .distinct()
                      .collect(Collectors.joining(", "));
              request.response().putHeader(HttpHeaders.ALLOW, allowed);
              return RpcException.invalidRequest("This path takes only " + allowed + ".")
                  .status(405);
            });
  }
}
