package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.InputRequired;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A modern client's call. When a legacy server asks something in the middle of it, the call is
 * parked: the client gets {@code input_required}, and its retry takes the same call up again.
 */
final class ModernCall implements ExchangeCaller {
  private static final Set<String> MAY_NEED_INPUT =
      Set.of(Method.CALL_TOOL, Method.GET_PROMPT, Method.READ_RESOURCE);

  private record Question(Message request, Promise<Message> answer) {}

  private final ParkedCalls parked;
  private final Cancellation cancellation = new Cancellation();
  private final Map<String, Question> questions = new LinkedHashMap<>();

  /** The client's latest request: the first, or a retry. */
  private Exchange exchange;

  private boolean attached = true;
  private int asked;
  private @Nullable Fields missingCapability;
  private @Nullable AsyncResult<Message> outcome;

  ModernCall(ParkedCalls parked, Exchange exchange) {
    this.parked = parked;
    this.exchange = exchange;
  }

  void run(Gateway gateway) {
    exchange.cancellation().onCancel(this::cancel);
    send(gateway, exchange.request).onComplete(this::ended);
  }

  private Future<Message> send(Gateway gateway, Message request) {
    return gateway
        .call(request, this)
        .compose(
            response ->
                response.hasErrorCode(ErrorCode.URL_ELICITATION_REQUIRED)
                    ? visitUrls(response)
                        .compose(
                            done ->
                                done ? send(gateway, request) : Future.succeededFuture(response))
                    : Future.succeededFuture(response));
  }

  /** That legacy error means "have the user visit these, then call again". True if the user did. */
  private Future<Boolean> visitUrls(Message refusal) {
    List<Future<Message>> answers = new ArrayList<>();
    for (Json params : refusal.error().fields("data").elements("elicitations")) {
      answers.add(ask(Message.request(Method.ELICIT, params.fields()), new Cancellation()));
    }
    return Future.all(answers)
        .map(all -> !answers.isEmpty() && answers.stream().allMatch(ModernCall::isAccepted))
        .otherwise(false);
  }

  private static boolean isAccepted(Future<Message> answer) {
    return "accept".equals(answer.result().result().text("action"));
  }

  private void ended(AsyncResult<Message> result) {
    outcome = result;
    proceed();
  }

  /** Answers the waiting request, if there is one and there is something to say. */
  private void proceed() {
    if (!attached || (outcome == null && questions.isEmpty())) {
      return;
    }
    attached = false;
    if (outcome == null) {
      Fields requests = Fields.EMPTY;
      for (Map.Entry<String, Question> open : questions.entrySet()) {
        requests = requests.with(open.getKey(), InputRequired.request(open.getValue().request));
      }
      exchange.answer(
          InputRequired.result(requests, parked.park(this, exchange.request.json().size())), 200);
      return;
    }
    failQuestions("The call has ended");
    if (outcome.failed()) {
      ModernResults.fail(exchange, outcome.cause());
    } else if (missingCapability != null && isFailure(outcome.result())) {
      ModernResults.fail(
          exchange, Capabilities.lacking(ErrorCode.MISSING_CAPABILITY, missingCapability));
    } else {
      ModernResults.answer(exchange, outcome.result());
    }
  }

  private static boolean isFailure(Message response) {
    return response.isError() || response.result().isTrue("isError");
  }

  /** Whether the request repeats this call's, and comes from the same client. */
  boolean isRetriedBy(Exchange retry) {
    Fields before = exchange.request.params();
    Fields now = retry.request.params();
    return Objects.equals(exchange.session, retry.session)
        && exchange.identity.id().equals(retry.identity.id())
        && retry.request.is(exchange.request.method())
        && Objects.equals(before.text("name"), now.text("name"))
        && Objects.equals(before.text("uri"), now.text("uri"))
        && before.fields("arguments").meansTheSameAs(now.fields("arguments"));
  }

  /** Questions that the retry leaves unanswered are asked again. */
  void resume(Exchange retry) {
    exchange = retry;
    retry.cancellation().onCancel(this::cancel);
    retry
        .request
        .params()
        .fields(InputRequired.RESPONSES)
        .forEach(
            (key, response) -> {
              Question question = response.isObject() ? questions.remove(key) : null;
              if (question != null) {
                question.answer.tryComplete(Message.result(response.fields()));
              }
            });
    attached = true;
    proceed();
  }

  void cancel(String reason) {
    cancellation.cancel(reason);
    failQuestions(reason);
  }

  private void failQuestions(String reason) {
    if (!questions.isEmpty()) {
      List<Question> open = List.copyOf(questions.values());
      questions.clear();
      open.forEach(question -> question.answer.tryFail(RpcException.internal(reason)));
    }
  }

  @Override
  public Future<Message> ask(Message request, Cancellation withdrawn) {
    Fields missing = Capabilities.missingFor(request, capabilities());
    if (missing != null) {
      // The server may do without. If it does not, the client is told what it lacked.
      missingCapability = missing;
      return Future.failedFuture(Capabilities.lacking(ErrorCode.METHOD_NOT_FOUND, missing));
    }
    if (!MAY_NEED_INPUT.contains(exchange.request.method()) || !Capabilities.isQuestion(request)) {
      return Future.failedFuture(RpcException.methodNotFound(request.method()));
    }
    String key = "input-" + ++asked;
    Question question = new Question(request, Promise.promise());
    questions.put(key, question);
    withdrawn.onCancel(
        reason -> {
          questions.remove(key);
          question.answer.tryFail(RpcException.internal(reason));
        });
    // Questions that the server sent together go to the client together.
    parked.vertx().runOnContext(later -> proceed());
    return question.answer.future();
  }

  @Override
  public void tell(Message notification) {
    if (notification.is(Method.PROGRESS)) {
      Json token = meta().get(Meta.PROGRESS_TOKEN);
      if (token != null) {
        exchange.send(notification.withParam(Meta.PROGRESS_TOKEN, token));
      }
    } else if (!notification.is(Method.LOG) || wantsLog(notification)) {
      exchange.send(notification);
    }
  }

  private boolean wantsLog(Message log) {
    LogLevel level = logLevel();
    return level != null && level.admits(log);
  }

  private Fields meta() {
    return exchange.request.meta();
  }

  @Override
  public Exchange exchange() {
    return exchange;
  }

  @Override
  public Cancellation cancellation() {
    return cancellation;
  }

  @Override
  public @Nullable MultiMap mirroredHeaders() {
    return exchange.headers;
  }

  @Override
  public Json info() {
    return meta().fields(Meta.CLIENT_INFO).withDefaults(Profile.PATCHBAY);
  }

  @Override
  public Fields capabilities() {
    return meta().fields(Meta.CAPABILITIES);
  }

  @Override
  public @Nullable LogLevel logLevel() {
    String name = meta().text(Meta.LOG_LEVEL);
    return name == null ? null : LogLevel.require(name);
  }
}
