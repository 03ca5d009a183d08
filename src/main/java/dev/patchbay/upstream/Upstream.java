package dev.patchbay.upstream;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.io.Backoff;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.Health.State;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One server, for as long as it is wanted. It is connected on demand and again after a failure, and
 * every error that leaves here names the server and holds none of its secrets.
 */
public final class Upstream {
  private static final Logger LOG = LoggerFactory.getLogger(Upstream.class);
  private static final int FAILURES_BEFORE_FAILING_FAST = 3;

  private static final long STABLE_MILLIS = 10_000;

  /** How long a restart waits for the old process, which may hold a port or a lock. */
  private static final long HANDOVER_MILLIS = 1500;

  /** What the rest of the gateway needs to hear. */
  public interface Observer {
    /** Anything about the server may be new, as after connecting. */
    default void reconnected() {}

    default void listChanged(Message notification) {}

    /**
     * It could not be started or reached, or has gone. The report names it, and holds no secret.
     */
    default void wentDown(String report) {}

    /** It logged an error, or worse. */
    default void complained(String report) {}
  }

  private final Transports transports;
  private final Scope scope;
  private final Observer observer;
  private final Dialer dialer;
  private final Followers followers = new Followers();
  private final Backoff backoff = new Backoff(250, 30_000);
  private ServerConfig config;
  private Future<Void> predecessor = Future.succeededFuture();
  private @Nullable Future<Dialect> current;
  private @Nullable Profile profile;
  private @Nullable LogLevel wantedLogs;
  private @Nullable ServerFailure lastFailure;

  private long connectedAt;
  private long retryAt;
  private boolean closed;

  /** The owner is the one client that will use this server, if it is not shared. */
  public Upstream(
      Transports transports,
      Scope scope,
      ServerConfig config,
      @Nullable Session owner,
      Observer observer) {
    this.transports = transports;
    this.scope = scope;
    this.config = config;
    this.observer = observer;
    this.dialer = new Dialer(transports, scope, () -> this.config, owner, new ConnectionEvents());
  }

  /** Connects if need be. */
  public Future<Profile> connect() {
    return dialect().map(Dialect::profile).recover(this::named);
  }

  /** What the server said of itself when it was last reached. */
  public @Nullable Profile lastProfile() {
    return profile;
  }

  public Health health() {
    if (current != null || lastFailure == null) {
      return new Health(
          current == null ? State.IDLE : current.isComplete() ? State.CONNECTED : State.STARTING,
          "",
          dialer.stderr());
    }
    return new Health(
        lastFailure.kind == Kind.SIGNED_OUT ? State.SIGNED_OUT : State.FAILED,
        describe(headline(lastFailure)),
        dialer.stderr());
  }

  public boolean isFollowed() {
    return followers.followsAnyResource();
  }

  public boolean isClosed() {
    return closed;
  }

  /** Whether requests to it carry the headers that mirror their bodies. */
  public boolean mirrorsHeaders() {
    Dialect dialect = connected();
    return dialect != null
        && dialect.profile().isModern()
        && dialect.connection().transport.hasCallStreams();
  }

  /** Sends the request once, and a second time only if the first provably did not run. */
  public Future<Message> call(Message request, @Nullable Caller caller, ParamHeaders paramHeaders) {
    return attempt(request, caller, paramHeaders)
        .compose(
            response -> {
              if (caller != null) {
                backoff.reset();
              }
              return Future.succeededFuture(response);
            },
            failure ->
                ServerFailure.is(failure, Kind.STALE)
                    ? attempt(request, caller, paramHeaders).recover(this::named)
                    : named(failure));
  }

  private Future<Message> attempt(Message request, @Nullable Caller caller, ParamHeaders headers) {
    Dialect ready = connected();
    return ready != null
        ? ready.call(request, caller, headers)
        : dialect().compose(dialect -> dialect.call(request, caller, headers));
  }

  public Future<Void> follow(Topic topic, Consumer<Message> follower) {
    return subscribe(topic, follower)
        .recover(
            failure ->
                ServerFailure.is(failure, Kind.STALE)
                    ? subscribe(topic, follower)
                    : Future.failedFuture(failure))
        .recover(this::named);
  }

  private Future<Void> subscribe(Topic topic, Consumer<Message> follower) {
    return dialect().compose(dialect -> followers.add(topic, follower, dialect));
  }

  public void unfollow(Topic topic, Consumer<Message> follower) {
    followers.remove(topic, follower);
  }

  /** The topic's name now means something else, of which they must not hear. */
  public void dropFollowers(Topic topic) {
    followers.removeAll(topic);
  }

  public void wantLogs(LogLevel level) {
    wantedLogs = wantedLogs == null || level.compareTo(wantedLogs) < 0 ? level : wantedLogs;
    Dialect dialect = connected();
    if (dialect != null) {
      dialect.wantLogs(level);
    }
  }

  /** Passes on a notification from the owner. */
  public void tell(Message notification) {
    if (current != null) {
      current.onSuccess(dialect -> dialect.tell(notification));
    }
  }

  /** Takes a new config, and reconnects if that needs it. */
  public void reconfigure(ServerConfig next) {
    boolean reconnect = !next.connectsLike(config);
    config = next;
    if (reconnect) {
      reconnect();
    }
  }

  /** Calls in flight finish on the old connection. */
  public void reconnect() {
    backoff.reset();
    Dialect old = connected();
    if (old != null) {
      predecessor =
          Futures.atMost(transports.vertx(), HANDOVER_MILLIS, old.connection().whenClosed());
    }
    retire();
    dialect();
  }

  /** Lets the calls in flight finish, and then closes. */
  public Future<Void> drain() {
    closed = true;
    Dialect dialect = connected();
    retire();
    return dialect == null ? close() : dialect.connection().whenClosed().compose(done -> close());
  }

  public Future<Void> close() {
    closed = true;
    current = null;
    return dialer.close();
  }

  private void retire() {
    Future<Dialect> old = current;
    current = null;
    if (old != null) {
      old.onSuccess(
          dialect -> transports.vertx().runOnContext(now -> dialect.connection().drain()));
    }
  }

  private @Nullable Dialect connected() {
    return current == null ? null : current.result();
  }

  private Future<Dialect> dialect() {
    if (current != null) {
      return current;
    }
    if (closed) {
      return Future.failedFuture(new ServerFailure(Kind.FAILED, "was stopped."));
    }
    // Trying a remote server costs next to nothing, so only processes are held back.
    if (lastFailure != null
        && backoff.failures() >= FAILURES_BEFORE_FAILING_FAST
        && Sweep.now() < retryAt
        && !(config.target() instanceof Target.Remote)) {
      long seconds = (retryAt - Sweep.now() + 999) / 1000;
      String reason = "keeps failing, and is tried again in " + seconds + " s. It ";
      return Future.failedFuture(new ServerFailure(Kind.FAILED, reason + lastFailure.getMessage()));
    }
    Promise<Dialect> dialing = Promise.promise();
    current = dialing.future();
    predecessor
        .compose(gone -> dialer.dial())
        .onComplete((dialect, failure) -> dialed(dialing, dialect, failure));
    return dialing.future();
  }

  private void dialed(Promise<Dialect> dialing, Dialect dialect, @Nullable Throwable failure) {
    boolean wanted = dialing.future().equals(current);
    if (failure != null || !dialect.connection().isOpen()) {
      ServerFailure cause =
          failure != null
              ? ServerFailure.lost(failure)
              : new ServerFailure(Kind.LOST, "exited at once.");
      if (wanted) {
        current = null;
        failed(cause, true);
      }
      dialing.fail(cause);
      return;
    }
    profile = wanted ? dialect.profile() : profile;
    connectedAt = Sweep.now();
    if (wanted) {
      LOG.debug(
          "Server '{}' is connected, on revision {}", config.name(), dialect.profile().revision());
      followers.restore(dialect);
      if (wantedLogs != null) {
        dialect.wantLogs(wantedLogs);
      }
      observer.reconnected();
    }
    dialing.complete(dialect);
  }

  private void failed(ServerFailure cause, boolean retryUnasked) {
    String reason = String.valueOf(cause.getMessage());
    if (lastFailure == null
        || backoff.failures() == 0
        || !reason.equals(lastFailure.getMessage())) {
      LOG.warn("{}", describe(headline(cause)));
    }
    lastFailure = cause;
    if (cause.kind != Kind.STALE && cause.kind != Kind.SIGNED_OUT) {
      observer.wentDown(describe(reason));
    }
    long backOff = backoff.next();
    long due = Sweep.now() + backOff;
    retryAt = due;
    if (retryUnasked
        && cause.kind != Kind.SIGNED_OUT
        && !(config.target() instanceof Target.Unusable)) {
      transports
          .vertx()
          .setTimer(
              backOff + 1,
              timer -> {
                if (retryAt == due) {
                  dialect();
                }
              });
    }
  }

  private static String headline(ServerFailure failure) {
    return String.valueOf(failure.getMessage()).replaceFirst("(?s) Its stderr ended with.*", "");
  }

  /** An error that the server gave the gateway itself, fit to be logged or passed on. */
  public RpcException refusal(String method, Message response) {
    return RpcException.internal(
        describe("refused " + method + ": " + response.error().text("message")));
  }

  private String describe(String reason) {
    return "Server '" + config.name() + "' " + transports.redact(scope, config, reason);
  }

  private <T> Future<T> named(Throwable failure) {
    if (ServerFailure.is(failure, Kind.SIGNED_OUT)) {
      return Future.failedFuture(
          transports.signedOut(scope, config, describe(String.valueOf(failure.getMessage()))));
    }
    return Future.failedFuture(
        failure instanceof ServerFailure
            ? RpcException.internal(describe(String.valueOf(failure.getMessage())))
            : failure);
  }

  private final class ConnectionEvents implements Connection.Events {
    @Override
    public void announced(Topic topic, Message notification) {
      Fields meta = notification.meta();
      followers.deliver(
          topic,
          meta.has(Meta.SUBSCRIPTION_ID)
              ? notification.withMeta(meta.without(Meta.SUBSCRIPTION_ID))
              : notification);
    }

    @Override
    public void listChanged(Message notification) {
      observer.listChanged(notification);
    }

    @Override
    public void complained(Message log) {
      Json data = Objects.requireNonNullElse(log.params().get("data"), Literal.NULL);
      observer.complained(describe("reported an error: " + data.plain()));
    }

    @Override
    public void missedEvents() {
      observer.reconnected();
    }

    @Override
    public void ended(Connection connection, ServerFailure cause) {
      Dialect dialect = connected();
      if (dialect == null || !dialect.connection().equals(connection)) {
        return;
      }
      retire();
      boolean stable = Sweep.now() - connectedAt >= STABLE_MILLIS;
      if (stable) {
        backoff.reset();
      }
      if (stable && cause.kind == Kind.STALE) {
        dialect();
      } else {
        failed(cause, cause.kind == Kind.STALE || followers.followsAnyResource());
      }
    }
  }
}
