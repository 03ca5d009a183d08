package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Subscription;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A client that stays: what it said of itself, its requests in flight, and its own stream. */
final class ClientSession implements Session {
  private static final int MAX_HELD_MESSAGES = 100;
  private static final int MAX_HELD_BYTES = 64 * 1024;

  final Questions questions = new Questions();
  final Subscription subscription;

  private final Gateway gateway;
  private final Identity identity;
  private final @Nullable Replica replica;
  private final Map<Json, Exchange> inFlight = new HashMap<>();
  private final List<Runnable> endActions = new ArrayList<>();
  private final Queue<Message> held = new ArrayDeque<>(1);
  private String revision = Revision.DEFAULT_LEGACY;
  private Json info = Profile.PATCHBAY;
  private Fields capabilities = Fields.EMPTY;
  private @Nullable LogLevel logLevel;
  private @Nullable Replies stream;
  private boolean awaitsWelcome;
  private boolean awaitsInitialized;
  private boolean ended;
  private long lastActiveAt = Sweep.now();

  /** Without a replica, the session is this process's alone. */
  ClientSession(Gateway gateway, Identity identity, @Nullable Replica replica) {
    this.gateway = gateway;
    this.replica = replica;
    this.identity = identity;
    this.subscription = gateway.subscribe(identity, this::tell);
  }

  @Nullable Replica replica() {
    return replica;
  }

  /** Takes note of an {@code initialize}. Nothing is sent unasked until the handshake is over. */
  void initialize(Json about) {
    describe(about.elements());
    awaitsWelcome = true;
    awaitsInitialized = true;
  }

  /** Takes note of a legacy client's {@link SessionId#about}. */
  void describe(List<Json> about) {
    describe(about.get(0).plain(), about.get(1).fields(), about.get(2).fields());
  }

  /** Takes note of a modern client's first request. */
  void describe(Fields meta) {
    describe(Revision.MODERN, meta.fields(Meta.CLIENT_INFO), meta.fields(Meta.CAPABILITIES));
  }

  private void describe(String clientRevision, Fields clientInfo, Fields clientCapabilities) {
    if (clientInfo.size() + clientCapabilities.size() > MAX_HELD_BYTES) {
      throw RpcException.invalidParams(
          "The clientInfo and capabilities are larger than the limit of "
              + MAX_HELD_BYTES
              + " bytes.");
    }
    revision = clientRevision;
    info = clientInfo.withDefaults(Profile.PATCHBAY).copy();
    capabilities = clientCapabilities.copy().fields();
  }

  void welcomed(String finalRevision) {
    revision = finalRevision;
    awaitsWelcome = false;
    followLists();
    release();
  }

  void initialized() {
    if (awaitsInitialized) {
      awaitsInitialized = false;
      release();
    }
  }

  void followLists() {
    for (ListKind kind : ListKind.values()) {
      subscription.follow(kind);
    }
  }

  void setLogLevel(LogLevel level) {
    logLevel = level;
    gateway.wantLogs(this, level);
  }

  /** Sets the stream for what belongs to no request. It replaces any earlier one. */
  void attach(Replies next) {
    Replies previous = stream;
    stream = next;
    if (previous != null) {
      previous.drop();
    }
    next.onDisconnect(
        () -> {
          stream = next.equals(stream) ? null : stream;
          touch();
        });
    release();
  }

  /** Another node has the stream now, and gets what was held for it. */
  void detach() {
    Replies previous = stream;
    stream = null;
    if (previous != null) {
      previous.drop();
    }
    release();
  }

  void began(Exchange exchange) {
    inFlight.put(exchange.id(), exchange);
  }

  void ended(Exchange exchange) {
    inFlight.remove(exchange.id(), exchange);
    touch();
  }

  /** Whether the request that the notice cancels is in flight here. */
  boolean isServing(Message notice) {
    return inFlight.containsKey(notice.params().get("requestId"));
  }

  void cancel(Message notice) {
    Exchange exchange = inFlight.get(notice.params().get("requestId"));
    if (exchange != null) {
      exchange.cancel(Cancellation.reasonOf(notice));
    }
  }

  void touch() {
    lastActiveAt = Sweep.now();
  }

  long idleMillis() {
    return stream == null && inFlight.isEmpty() ? Sweep.now() - lastActiveAt : 0;
  }

  boolean hasEnded() {
    return ended;
  }

  boolean wants(Message notification) {
    return !notification.is(Method.LOG) || logLevel == null || logLevel.admits(notification);
  }

  @Override
  public void tell(Message notification) {
    if (!Revision.isModern(revision) && wants(notification)) {
      send(notification);
    }
  }

  @Override
  public Future<Message> ask(Message question, Cancellation withdrawn) {
    return Revision.isModern(revision)
        ? Future.failedFuture(RpcException.internal("This client can be asked only during a call."))
        : ask(question, withdrawn, this::send);
  }

  Future<Message> ask(Message question, Cancellation withdrawn, Questions.Way way) {
    return questions.ask(question, capabilities, withdrawn, way);
  }

  /** Sends on the session's stream, whichever node has it. */
  boolean send(Message message) {
    return (replica != null && replica.pass(message)) || sendHere(message);
  }

  /** Holds a little until there is a stream. */
  boolean sendHere(Message message) {
    if (stream != null && !awaitsWelcome && !awaitsInitialized) {
      return stream.send(message.json());
    }
    boolean repeated =
        !message.json().has("params")
            && held.stream().anyMatch(other -> other.is(message.method()));
    boolean fits = held.size() < MAX_HELD_MESSAGES && message.json().size() <= MAX_HELD_BYTES;
    return repeated || (fits && !ended && held.add(Message.of(message.json().copy())));
  }

  private void release() {
    for (int count = held.size(); count > 0; count--) {
      send(held.remove());
    }
  }

  void end() {
    if (ended) {
      return;
    }
    ended = true;
    List.copyOf(inFlight.values()).forEach(exchange -> exchange.cancel("The session ended"));
    questions.failAll();
    subscription.close();
    endActions.forEach(Runnable::run);
    if (stream != null) {
      stream.drop();
    }
  }

  @Override
  public void onEnd(Runnable action) {
    if (ended) {
      action.run();
    } else {
      endActions.add(action);
    }
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public String revision() {
    return revision;
  }

  @Override
  public Json info() {
    return info;
  }

  @Override
  public Fields capabilities() {
    return capabilities;
  }

  @Override
  public @Nullable LogLevel logLevel() {
    return logLevel;
  }
}
