package dev.patchbay.upstream;

import dev.patchbay.config.ServerConfig.Timeouts;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import io.vertx.core.Promise;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One request on a connection, from when it is made until the server can no longer act on it. */
final class Call {
  /** How long after its last sign of life a server may be working on a call that was given up. */
  private static final long AFTERLIFE_MILLIS = 10_000;

  private static final long OWN_DRAIN_MILLIS = 1000;

  private static final Set<String> NEVER_ASK =
      Set.of(Method.COMPLETE, Method.GET_TASK, Method.CANCEL_TASK, Method.UPDATE_TASK);

  final long id;
  final Message request;
  final ParamHeaders paramHeaders;

  /** Null for the gateway's own requests. */
  final @Nullable Caller caller;

  /** The caller's own token. The server is given the call's id instead, which is unique. */
  final @Nullable Json progressToken;

  final Promise<Message> answer = Promise.promise();

  /** Set for {@code subscriptions/listen}. */
  @Nullable Promise<Fields> acknowledged;

  int openQuestions;

  private final Timeouts timeouts;
  private final long startedAt = Sweep.now();
  private long lastHeardAt = startedAt;

  Call(long id, Message request, @Nullable Caller caller, ParamHeaders headers, Timeouts timeouts) {
    this.id = id;
    this.request = request;
    this.caller = caller;
    this.paramHeaders = headers;
    this.timeouts = timeouts;
    Json token = request.meta().get(Meta.PROGRESS_TOKEN);
    this.progressToken = Literal.NULL.equals(token) ? null : token;
  }

  /** The request as the server gets it. */
  Message outgoing() {
    Json number = Json.of(id);
    Message numbered = request.withId(number);
    return progressToken == null
        ? numbered
        : numbered.withMeta(request.meta().with(Meta.PROGRESS_TOKEN, number));
  }

  /** Whether its caller still waits. */
  boolean isLive() {
    return !answer.future().isComplete();
  }

  /** Whether a server's question could belong to it. */
  boolean mayAsk() {
    return caller != null
        && !NEVER_ASK.contains(request.method())
        && ListKind.requestedBy(request) == null;
  }

  /** An acknowledged subscription has no timeout. */
  boolean isListening() {
    return acknowledged != null && acknowledged.future().succeeded() && isLive();
  }

  /**
   * Whether a connection that is being retired should wait for it. The gateway's own get a moment.
   */
  boolean isWorthWaitingFor(long now) {
    return isLive() && !isListening() && (caller != null || now - startedAt < OWN_DRAIN_MILLIS);
  }

  void heard() {
    lastHeardAt = Sweep.now();
  }

  /** Why the call's time is up, or null. Waiting for a person to answer is not silence. */
  @Nullable String overdue(long now) {
    if (isListening()) {
      return null;
    }
    if (now - startedAt >= timeouts.ceiling().toMillis()) {
      return timedOut(timeouts.ceiling(), "maxTimeoutSeconds");
    }
    boolean silent = openQuestions == 0 && now - lastHeardAt >= timeouts.quiet().toMillis();
    return silent ? timedOut(timeouts.quiet(), "timeoutSeconds") : null;
  }

  private String timedOut(Duration limit, String setting) {
    return "timed out on "
        + request.method()
        + " after "
        + seconds(limit)
        + " (\""
        + setting
        + "\").";
  }

  static String seconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
  }

  boolean isForgettable(long now) {
    long lastSign = Math.min(lastHeardAt, startedAt + timeouts.ceiling().toMillis());
    return !isLive() && now - lastSign >= AFTERLIFE_MILLIS;
  }
}
