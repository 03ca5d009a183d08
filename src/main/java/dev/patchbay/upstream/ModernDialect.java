package dev.patchbay.upstream;

import dev.patchbay.io.Backoff;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Speaks to a server of 2026-07-28, where each request says all about its own client. */
final class ModernDialect implements Dialect {

  private static final List<String> KNOWN_MEMBERS =
      List.of(
          "supportedVersions",
          "capabilities",
          "instructions",
          "resultType",
          "ttlMs",
          "cacheScope",
          "_meta");
  private static final long ACKNOWLEDGE_MILLIS = 500;

  /** On HTTP each holds a connection, and calls need the other half of the pool. */
  private static final int MAX_LISTENS = 2000;

  static final Message DISCOVER = Message.request(Method.DISCOVER, Fields.of("_meta", Meta.OWN));

  private final Connection connection;
  private final Profile profile;
  private final Map<Topic, Listening> subscriptions = new HashMap<>();

  private ModernDialect(Connection connection, Profile profile) {

    this.connection = connection;
    this.profile = profile;
  }

  /** Starts from the result of {@code server/discover}. */
  static Future<Dialect> start(Connection connection, Fields result) {
    Profile profile =
        new Profile(
            Revision.MODERN,
            result.fields("_meta").fields(Meta.SERVER_INFO),
            result.fields("capabilities"),
            Objects.requireNonNullElse(result.text("instructions"), ""),
            result.without(KNOWN_MEMBERS));
    ModernDialect dialect = new ModernDialect(connection, profile);
    return dialect.followLists().map(dialect);
  }

  private Future<Void> followLists() {
    Fields filter = Fields.EMPTY;
    for (ListKind kind : ListKind.values()) {
      if (profile.capabilities().fields(kind.capability).isTrue("listChanged")) {
        filter = filter.with(kind.listenFlag(), Literal.TRUE);
      }
    }
    return filter.isEmpty()
        ? Future.succeededFuture()
        : Futures.atMost(connection.vertx(), ACKNOWLEDGE_MILLIS, new Listening(filter).start());
  }

  @Override
  public Connection connection() {
    return connection;
  }

  @Override
  public Profile profile() {
    return profile;
  }

  @Override
  public Future<Message> call(Message request, @Nullable Caller caller, ParamHeaders paramHeaders) {
    Fields meta = request.meta();
    Message modern =
        Revision.MODERN.equals(meta.text(Meta.VERSION))
            ? request
            : request.withMeta(
                meta.without(Meta.ABOUT_CLIENT)
                    .withDefaults(caller == null ? Meta.OWN : Meta.about(caller)));
    return connection.start(modern, caller, paramHeaders).answer.future().map(this::unlessOutdated);
  }

  private Message unlessOutdated(Message response) {
    if (response.hasErrorCode(ErrorCode.UNSUPPORTED_VERSION)) {
      ServerFailure outdated =
          new ServerFailure(Kind.STALE, "no longer speaks " + Revision.MODERN + ".");
      connection.failed(Transport.SHARED_STREAM, outdated);
      throw outdated;
    }
    return response;
  }

  @Override
  public Future<Void> subscribe(Topic topic) {
    if (subscriptions.size() >= MAX_LISTENS && connection.transport.hasCallStreams()) {
      return Future.failedFuture(
          new ServerFailure(
              Kind.FAILED, "has reached the limit of " + MAX_LISTENS + " subscriptions."));
    }
    String member = topic.kind().filter;
    Listening listening = new Listening(Fields.of(member, Json.arrayOfText(List.of(topic.name()))));
    subscriptions.put(topic, listening);
    return listening
        .start()
        .<Void>compose(
            agreed ->
                agreed.elements(member).isEmpty()
                    ? Future.failedFuture(
                        new ServerFailure(Kind.FAILED, "declined the subscription."))
                    : Future.succeededFuture())
        .onFailure(
            refusal -> {
              subscriptions.remove(topic, listening);
              listening.stop();
            });
  }

  @Override
  public void unsubscribe(Topic topic) {
    Listening listening = subscriptions.remove(topic);
    if (listening != null) {
      listening.stop();
    }
  }

  /** One {@code subscriptions/listen}, opened again whenever it ends while it is still wanted. */
  private final class Listening {
    private final Message request;
    private final Backoff backoff = new Backoff(500, 30_000);
    private @Nullable Call call;
    private boolean stopped;
    private boolean everAcknowledged;

    Listening(Fields filter) {
      Fields meta =
          filter.has(Topic.Kind.TASK.filter)
              ? Meta.OWN.with(Meta.CAPABILITIES, Capabilities.TASKS)
              : Meta.OWN;
      request =
          Message.request(Method.LISTEN, Fields.of("_meta", meta).with("notifications", filter));
    }

    /** Gives the part of the filter that the server acknowledges. */
    Future<Fields> start() {
      Promise<Fields> acknowledged = Promise.promise();
      Call started = connection.start(request, null, ParamHeaders.NONE);
      started.acknowledged = acknowledged;
      call = started;
      started
          .answer
          .future()
          .map(Message::resultOrThrow)
          .onComplete(
              (result, failure) -> {
                acknowledged.tryFail(
                    failure != null
                        ? failure
                        : new ServerFailure(Kind.FAILED, "ended the subscription."));
                startAgainLater();
              });
      return acknowledged.future().onSuccess(now -> resumed());
    }

    private void resumed() {
      if (everAcknowledged) {
        connection.missedEvents();
      }
      everAcknowledged = true;
      backoff.reset();
    }

    private void startAgainLater() {

      connection
          .vertx()
          .setTimer(
              backoff.next(),
              timer -> {
                if (!stopped && everAcknowledged && connection.isOpen()) {
                  start();
                }
              });
    }

    void stop() {
      stopped = true;
      if (call != null) {
        connection.cancel(call, "No longer needed");
      }
    }
  }
}
