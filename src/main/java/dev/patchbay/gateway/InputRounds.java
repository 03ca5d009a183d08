package dev.patchbay.gateway;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.InputRequired;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A call for a caller who makes no retries of its own. When a modern server answers {@code
 * input_required}, this asks the caller and makes the retry.
 */
public record InputRounds(Gateway gateway, Message request, Caller caller) {
  private static final int MAX_ROUNDS = 100;

  /** A server that asks nothing and only hands back state is asking for time. */
  private static final long PAUSE_MILLIS = 250;

  public Future<Message> run() {
    return attempt(request, 1);
  }

  private Future<Message> attempt(Message sent, int round) {
    return gateway
        .call(sent, caller)
        .compose(
            response -> goOn(response, round),
            failure ->
                failure instanceof Elsewhere elsewhere
                    ? caller
                        .placement()
                        .callAt(elsewhere, sent, caller)
                        .compose(response -> goOn(response, round))
                    : Future.failedFuture(failure));
  }

  private Future<Message> goOn(Message response, int round) {
    if (!InputRequired.isIn(response)) {
      return Future.succeededFuture(response);
    }
    if (round == MAX_ROUNDS) {
      throw RpcException.internal("The server still wants input after " + round + " rounds.");
    }
    return retryFor(response.result()).compose(retry -> attempt(retry, round + 1));
  }

  private Future<Message> retryFor(Fields required) {
    Json state = required.get(InputRequired.STATE);
    Message retry = state == null ? request : request.withParam(InputRequired.STATE, state);
    Fields requests = required.fields(InputRequired.REQUESTS);
    return requests.isEmpty()
        ? gateway.vertx().timer(PAUSE_MILLIS).map(retry)
        : askAll(requests).map(responses -> retry.withParam(InputRequired.RESPONSES, responses));
  }

  private Future<Fields> askAll(Fields requests) {
    Map<String, Future<Fields>> answers = new LinkedHashMap<>();
    List<Cancellation> withdrawals = new ArrayList<>();
    requests.forEach(
        (key, asked) -> {
          Cancellation withdrawn = new Cancellation();
          withdrawals.add(withdrawn);
          answers.put(
              key, caller.ask(question(asked.fields()), withdrawn).map(Message::resultOrThrow));
        });
    Runnable withdrawAll = () -> withdrawals.forEach(one -> one.cancel("The call has ended"));
    caller.cancellation().onCancel(reason -> withdrawAll.run());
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
}
