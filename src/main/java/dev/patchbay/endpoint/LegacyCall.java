package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A legacy client's call. When a modern server answers {@code input_required}, this asks the client
 * in the legacy way and makes the retry for it.
 */
final class LegacyCall implements Caller {
  private static final int MAX_ROUNDS = 100;

  /** A server that asks nothing and only hands back state is asking for time. */
  private static final long PAUSE_MILLIS = 250;

  private final Gateway gateway;
  private final Exchange exchange;
  private final @Nullable ClientSession session;

  LegacyCall(Gateway gateway, Exchange exchange) {
    this.gateway = gateway;
    this.exchange = exchange;
    this.session = exchange.session;
  }

  Future<Message> run(LegacyResults results) {
    return attempt(exchange.request, 1, results);
  }

  private Future<Message> attempt(Message request, int round, LegacyResults results) {
    return gateway
        .call(request, this)
        .compose(
            response -> {
              if (!InputRequired.isIn(response)) {
                return Future.succeededFuture(results.translate(request, response));
              }
              if (round == MAX_ROUNDS) {
                throw RpcException.internal(
                    "The server still wants input after " + round + " rounds.");
              }
              return retryFor(response.result())
                  .compose(retry -> attempt(retry, round + 1, results));
            });
  }

  private Future<Message> retryFor(Fields required) {
    Json state = required.get(InputRequired.STATE);
    Message retry =
        state == null ? exchange.request : exchange.request.withParam(InputRequired.STATE, state);
    Fields requests = required.fields(InputRequired.REQUESTS);
    return requests.isEmpty()
        ? gateway.vertx().timer(PAUSE_MILLIS).map(retry)
        : askAll(requests).map(responses -> retry.withParam(InputRequired.RESPONSES, responses));
  }

  private Future<Fields> askAll(Fields requests) {
    Map<String, Future<Fields>> answers = new LinkedHashMap<>();
    List<Cancellation> withdrawals = new ArrayList<>();
    requests.forEach(
        (key, request) -> {
          Cancellation withdrawn = new Cancellation();
          withdrawals.add(withdrawn);
          answers.put(key, ask(question(request.fields()), withdrawn).map(Message::resultOrThrow));
        });
    Runnable withdrawAll = () -> withdrawals.forEach(one -> one.cancel("The call has ended"));
    cancellation().onCancel(reason -> withdrawAll.run());
    Future<?> all = Future.all(List.copyOf(answers.values()));
    return Futures.atMost(gateway.vertx(), gateway.limits().parkedCall().toMillis(), all)
        .compose(waited -> all.isComplete() ? all.mapEmpty() : Future.failedFuture(unanswered()))
        .onFailure(failure -> withdrawAll.run())
        .map(
            answered ->
                Fields.of(
                    answers.entrySet().stream()
                        .collect(
                            Collectors.toMap(
                                Map.Entry::getKey, answer -> answer.getValue().result()))));
  }

  private static RpcException unanswered() {
    return RpcException.internal(
        "The server's question was not answered in time (limits.parkedCallSeconds).");
  }

  private static Message question(Fields request) {
    String method = Objects.requireNonNullElse(request.text("method"), "unknown");
    Fields params = request.fields("params");
    boolean needsId = method.equals(Method.ELICIT) && "url".equals(params.text("mode"));
    return Message.request(
        method,
        needsId
            ? params.withDefaults(Fields.of("elicitationId", UUID.randomUUID().toString()))
            : params);
  }

  @Override
  public Future<Message> ask(Message question, Cancellation withdrawn) {
    ClientSession client = session;
    if (client != null) {
      return client.ask(
          question, withdrawn, message -> exchange.send(message) || client.send(message));
    }
    Fields missing = Capabilities.missingFor(question, Fields.EMPTY);
    return Future.failedFuture(
        missing == null
            ? RpcException.methodNotFound(question.method())
            : Capabilities.lacking(ErrorCode.METHOD_NOT_FOUND, missing));
  }

  @Override
  public void tell(Message notification) {
    if (session == null) {
      exchange.send(notification);
    } else if (session.wants(notification) && !exchange.send(notification)) {
      session.send(notification);
    }
  }

  @Override
  public @Nullable Session session() {
    return session;
  }

  @Override
  public Cancellation cancellation() {
    return exchange.cancellation();
  }

  @Override
  public @Nullable String header(String name) {
    return exchange.header(name);
  }

  @Override
  public Identity identity() {
    return exchange.identity;
  }

  @Override
  public Json info() {
    return session == null ? Profile.PATCHBAY : session.info();
  }

  @Override
  public Fields capabilities() {
    return session == null ? Fields.EMPTY : session.capabilities();
  }

  @Override
  public @Nullable LogLevel logLevel() {
    return session == null ? null : session.logLevel();
  }
}
