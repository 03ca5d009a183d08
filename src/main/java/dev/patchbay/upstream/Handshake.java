package dev.patchbay.upstream;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** Opens the conversation on a new connection, finding out the server's era where it must. */
record Handshake(Connection connection, @Nullable Session owner) {
  /** After this much silence {@code initialize} is sent too. Nothing is concluded from the wait. */
  private static final long SILENCE_MILLIS = 1000;

  Future<Dialect> legacy() {
    return initialize().compose(result -> LegacyDialect.start(connection, result));
  }

  Future<Dialect> modern() {
    return discover().compose(this::startModern);
  }

  /** For a server that was legacy before. */
  Future<Dialect> legacyFirst() {
    return legacy()
        .recover(
            refused ->
                isWorthAsking(refused)
                    ? modern().recover(too -> Future.failedFuture(refused))
                    : Future.failedFuture(refused));
  }

  /**
   * Asks {@code server/discover}, and copes with a server that rejects it, ignores it or is slow.
   */
  Future<Dialect> probe() {
    Future<Fields> discovered = discover();
    return Futures.atMost(connection.vertx(), SILENCE_MILLIS, discovered)
        .compose(
            waited ->
                discovered.isComplete()
                    ? discovered.compose(this::startModern, this::fallBack)
                    : askBothWays(discovered));
  }

  private Future<Dialect> fallBack(Throwable rejection) {
    return isWorthAsking(rejection)
        ? legacy().recover(second -> failure(rejection, second))
        : Future.failedFuture(rejection);
  }

  /** A modern server may refuse {@code initialize} before it looks at the credentials. */
  private static Future<Dialect> failure(Throwable ofDiscover, Throwable ofInitialize) {
    return Future.failedFuture(
        ServerFailure.is(ofDiscover, Kind.SIGNED_OUT) ? ofDiscover : ofInitialize);
  }

  private boolean isWorthAsking(Throwable failure) {
    return connection.isOpen() && !ServerFailure.is(failure, Kind.UNREACHABLE);
  }

  /** A server that ignores the probe answers only {@code initialize}; a slow one answers both. */
  private Future<Dialect> askBothWays(Future<Fields> discovered) {
    Future<Fields> initialized = initialize();
    Future<Void> heard =
        Future.any(
                initialized,
                discovered.compose(
                    r -> Futures.atMost(connection.vertx(), SILENCE_MILLIS, initialized)))
            .mapEmpty();
    return heard.transform(
        outcome -> {
          if (!initialized.succeeded()) {
            return discovered.succeeded()
                ? startModern(discovered.result())
                : failure(discovered.cause(), initialized.cause());
          }
          // A server of both eras may have settled on the one that it heard last, so ask it again.
          return (discovered.succeeded() ? modern() : Future.<Dialect>failedFuture("legacy"))
              .recover(settled -> LegacyDialect.start(connection, initialized.result()));
        });
  }

  private Future<Dialect> startModern(Fields discovery) {
    return ModernDialect.start(connection, discovery);
  }

  private Future<Fields> initialize() {
    return connection.request(LegacyDialect.initialize(owner)).map(Message::resultOrThrow);
  }

  private Future<Fields> discover() {
    return connection
        .request(ModernDialect.DISCOVER)
        .compose(
            reply ->
                invitesRetry(reply)
                    ? connection.request(ModernDialect.DISCOVER)
                    : Future.succeededFuture(reply))
        .map(
            reply -> {
              Fields result = reply.resultOrThrow();
              if (!namesOurRevision(result.get("supportedVersions"))) {
                throw RpcException.internal("it does not support " + Revision.MODERN);
              }
              return result;
            });
  }

  private static boolean invitesRetry(Message reply) {
    return reply.hasErrorCode(ErrorCode.UNSUPPORTED_VERSION)
        && namesOurRevision(reply.error().fields("data").get("supported"));
  }

  private static boolean namesOurRevision(@Nullable Json versions) {
    return versions != null
        && versions.elements().stream().anyMatch(version -> Revision.MODERN.equals(version.text()));
  }
}
