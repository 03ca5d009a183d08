package dev.patchbay.upstream;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Remnant;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Many callers' requests on one transport: gives each an id, and sees each to exactly one end. */
final class Connection implements Transport.Listener {
  private static final long SWEEP_MILLIS = 100;

  /** What concerns the server as a whole, not one call. */
  interface Events {
    void listChanged(Message notification);

    /** News for whoever follows the topic. */
    void announced(Topic topic, Message notification);

    void complained(Message log);

    void missedEvents();

    /** The connection takes no more calls. */
    void ended(Connection connection, ServerFailure cause);
  }

  final Transport transport;
  final ServerLog log;

  private final Transports transports;
  private final Supplier<ServerConfig> server;
  private final Events events;
  private final Map<Long, Call> unanswered = new LinkedHashMap<>();
  private final Queue<Call> awaitingTurn = new ArrayDeque<>();
  private final Incoming reader;
  private final Audience audience;
  private final Sweep timeouts;
  private final Promise<Void> closed = Promise.promise();
  private long lastId;
  private boolean draining;
  private @Nullable ServerFailure closeCause;

  Connection(
      Transports transports,
      Scope scope,
      Supplier<ServerConfig> server,
      boolean preferSse,
      @Nullable Session owner,
      Events events) {
    this.transports = transports;
    this.server = server;
    this.events = events;
    this.log = transports.log(scope, server.get());
    this.reader = new Incoming(log, transports.limits().maxMessageBytes(), this);
    this.transport = transports.create(scope, server.get(), preferSse, log, this);
    this.audience = new Audience(unanswered.values(), owner, transport, log, events::announced);
    this.timeouts = new Sweep(transports.vertx(), SWEEP_MILLIS, this::sweep);
  }

  Vertx vertx() {
    return transports.vertx();
  }

  /** A request of the gateway's own. */
  Future<Message> request(Message request) {
    return start(request, null, ParamHeaders.NONE).answer.future();
  }

  Call start(Message request, @Nullable Caller caller, ParamHeaders paramHeaders) {
    Call call = new Call(++lastId, request, caller, paramHeaders, server.get().timeouts());
    if (closeCause != null) {
      call.answer.fail(closeCause);
      return call;
    }
    if (caller != null) {
      caller.cancellation().onCancel(reason -> cancel(call, reason));
    }
    if (call.isLive() && audience.admits(call, awaitingTurn.isEmpty())) {
      transmit(call);
    } else if (call.isLive()) {
      awaitingTurn.add(call);
    }
    timeouts.arm();
    return call;
  }

  private void transmit(Call call) {
    unanswered.put(call.id, call);
    call.heard();
    transport
        .request(call.id, call.outgoing(), call.paramHeaders)
        .onFailure(failure -> failed(call.id, ServerFailure.lost(failure)));
  }

  void cancel(Call call, String reason) {
    giveUp(call, reason, RpcException.internal("The call was cancelled."));
  }

  /** Tells the server. The call stays on the books a while, as the server may not stop at once. */
  private void giveUp(Call call, String reason, RuntimeException failure) {
    if (!call.isLive()) {
      return;
    }
    if (unanswered.containsKey(call.id)) {
      call.heard();
      audience.withdrawQuestions(call);
      if (transport.hasCallStreams() && call.request.meta().has(Meta.VERSION)) {
        transport.abandon(call.id);
      } else {
        transport
            .send(Cancellation.notice(Json.of(call.id), reason))
            .onComplete(sent -> transport.abandon(call.id));
      }
    } else {
      awaitingTurn.remove(call);
    }
    call.answer.tryFail(failure);
    timeouts.arm();
    moveOn();
  }

  private boolean sweep() {
    long now = Sweep.now();
    for (Call call : allCalls()) {
      String overdue = call.isLive() ? call.overdue(now) : null;
      if (overdue != null) {
        giveUp(call, "Timed out", new ServerFailure(Kind.FAILED, overdue));
      } else if (call.isForgettable(now)) {
        unanswered.remove(call.id);
      }
    }
    if (!awaitingTurn.isEmpty()) {
      audience.endTurnIfAskedBefore(now - transports.limits().turn().toMillis());
    }
    moveOn();
    return allCalls().stream().anyMatch(call -> !call.isListening());
  }

  private List<Call> allCalls() {
    List<Call> calls = new ArrayList<>(unanswered.values());
    calls.addAll(awaitingTurn);
    return calls;
  }

  private void moveOn() {
    while (!awaitingTurn.isEmpty() && audience.admits(awaitingTurn.element(), true)) {
      transmit(awaitingTurn.remove());
    }
    if (draining && allCalls().stream().noneMatch(call -> call.isWorthWaitingFor(Sweep.now()))) {
      close();
    }
  }

  @Override
  public void received(byte[] bytes, long callId) {
    for (Message message : reader.read(bytes, callId)) {
      try {
        dispatch(message, callId);
      } catch (RuntimeException e) {
        log.warn("sent a message that could not be handled: " + RpcException.of(e).getMessage());
      }
    }
  }

  private void dispatch(Message message, long callId) {
    if (message.isResponse()) {
      answered(message, unanswered.remove(Incoming.callId(message.id(), callId)));
    } else if (message.is(Method.PROGRESS)) {
      long token = Incoming.callId(message.params().get(Meta.PROGRESS_TOKEN), callId);
      audience.progress(token, unanswered.get(token), message);
    } else if (message.is(Method.LISTEN_ACKNOWLEDGED)) {
      Call listen =
          unanswered.get(Incoming.callId(message.meta().get(Meta.SUBSCRIPTION_ID), callId));
      if (listen != null && listen.acknowledged != null) {
        listen.acknowledged.tryComplete(message.params().fields("notifications"));
      }
    } else if (message.method().endsWith("/list_changed")) {
      events.listChanged(message);
    } else {
      if (LogLevel.reportsError(message)) {
        events.complained(message);
      }
      audience.receive(message, callId == Transport.SHARED_STREAM, unanswered.get(callId));
    }
  }

  private void answered(Message response, @Nullable Call call) {
    if (call == null) {
      if (response.isError()) {
        log.note("sent an error for no call", response.error()::toBytes);
      }
      return;
    }
    try {
      audience.answered(call, response);
    } finally {
      call.answer.tryComplete(response);
      moveOn();
    }
  }

  @Override
  public void oversized(Remnant message, long callId) {
    reader.oversized(message, callId);
  }

  @Override
  public boolean awaits(long callId) {
    Call call = unanswered.get(callId);
    return call != null && call.isLive();
  }

  @Override
  public Identity callerOf(long callId) {
    Call call = unanswered.get(callId);
    return call == null || call.caller == null ? Identity.OPERATOR : call.caller.identity();
  }

  @Override
  public void failed(long callId, ServerFailure failure) {
    if (failure.kind == Kind.STALE) {
      events.ended(this, failure);
    }
    Call call = unanswered.get(callId);
    if (call != null && call.isLive()) {
      // After a lost stream the server may well work on, so the call stays on the books.
      if (failure.kind != Kind.LOST) {
        unanswered.remove(callId);
      }
      call.heard();
      timeouts.arm();
      audience.withdrawQuestions(call);
      call.answer.tryFail(failure);
      moveOn();
    }
  }

  @Override
  public void missedEvents() {
    events.missedEvents();
  }

  @Override
  public void closed(ServerFailure cause) {
    if (closeCause != null) {
      return;
    }
    closeCause = cause;
    events.ended(this, cause);
    List<Call> sent = List.copyOf(unanswered.values());
    List<Call> unsent = List.copyOf(awaitingTurn);
    unanswered.clear();
    awaitingTurn.clear();
    audience.withdrawAllQuestions();
    sent.forEach(call -> call.answer.tryFail(cause));
    ServerFailure notRun = new ServerFailure(Kind.STALE, String.valueOf(cause.getMessage()));
    unsent.forEach(call -> call.answer.tryFail(notRun));
    transport.close().onComplete(done -> closed.complete());
  }

  boolean isOpen() {
    return closeCause == null && !draining;
  }

  /** Lets the calls in flight finish first. */
  void drain() {
    draining = true;
    timeouts.arm();
    moveOn();
  }

  Future<Void> close() {
    closed(new ServerFailure(Kind.FAILED, "was stopped before it answered."));
    return closed.future();
  }

  Future<Void> whenClosed() {
    return closed.future();
  }
}
