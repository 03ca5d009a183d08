package dev.patchbay.upstream;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerConfig.Era;
import dev.patchbay.config.Target;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one server's connections. It finds the transport and era that work, and remembers them. */
final class Dialer {
  private final Transports transports;
  private final Scope scope;
  private final Supplier<ServerConfig> server;
  private final @Nullable Session owner;
  private final Connection.Events events;
  private final Set<Connection> connections = new HashSet<>();
  private @Nullable ServerLog latestLog;
  private boolean wasSse;
  private boolean wasLegacy;
  private boolean closed;

  Dialer(
      Transports transports,
      Scope scope,
      Supplier<ServerConfig> server,
      @Nullable Session owner,
      Connection.Events events) {
    this.transports = transports;
    this.scope = scope;
    this.server = server;
    this.owner = owner;
    this.events = events;
  }

  Future<Dialect> dial() {
    boolean findsTransport =
        server.get().target() instanceof Target.Remote remote && remote.wire() == Target.Wire.AUTO;
    boolean sse = findsTransport && wasSse;
    return inEitherEra(sse)
        .recover(
            failure ->
                findsTransport && ServerFailure.is(failure, Kind.WRONG_TRANSPORT)
                    ? inEitherEra(!sse)
                        .recover(second -> Future.failedFuture(moreTelling(failure, second)))
                    : Future.failedFuture(failure));
  }

  private static Throwable moreTelling(Throwable first, Throwable second) {
    return ServerFailure.is(second, Kind.WRONG_TRANSPORT) ? first : second;
  }

  /** Some legacy servers exit or hang on the probe. They get a fresh start without it. */
  private Future<Dialect> inEitherEra(boolean sse) {
    boolean probing = server.get().era() == Era.AUTO && !wasLegacy;
    return attempt(sse, wasLegacy)
        .recover(
            failure ->
                probing && ServerFailure.is(failure, Kind.LOST)
                    ? attempt(sse, true)
                    : Future.failedFuture(failure));
  }

  private Future<Dialect> attempt(boolean sse, boolean legacyFirst) {
    if (closed) {
      return Future.failedFuture(new ServerFailure(Kind.FAILED, "was stopped."));
    }
    return Futures.attempt(() -> connect(sse, legacyFirst))
        .onSuccess(
            dialect -> {
              wasSse = sse;
              wasLegacy = !dialect.profile().isModern();
            });
  }

  private Future<Dialect> connect(boolean sse, boolean legacyFirst) {
    Vertx vertx = transports.vertx();
    Connection connection = new Connection(transports, scope, server, sse, owner, events);
    connections.add(connection);
    latestLog = connection.log;
    connection.whenClosed().onComplete(done -> connections.remove(connection));
    Handshake handshake = new Handshake(connection, owner);
    Future<Dialect> agreed =
        connection
            .transport
            .open()
            .compose(
                opened ->
                    switch (server.get().era()) {
                      case LEGACY -> handshake.legacy();
                      case MODERN -> handshake.modern();
                      case AUTO -> legacyFirst ? handshake.legacyFirst() : handshake.probe();
                    });
    Duration limit = server.get().timeouts().start();
    Promise<Dialect> outcome = Promise.promise();
    Futures.atMost(vertx, limit.toMillis(), agreed)
        .onComplete(
            waited -> {
              if (agreed.succeeded()) {
                outcome.complete(agreed.result());
              } else {
                outcome.fail(agreed.failed() ? explain(agreed.cause()) : silentFor(limit));
                connection.close();
              }
            });
    return outcome.future();
  }

  private static ServerFailure explain(Throwable failure) {
    return failure instanceof RpcException refusal
        ? new ServerFailure(Kind.FAILED, "refused the handshake: " + refusal.getMessage())
        : ServerFailure.lost(failure);
  }

  private static ServerFailure silentFor(Duration limit) {
    return new ServerFailure(
        Kind.LOST,
        "did not answer the handshake within "
            + Call.seconds(limit)
            + ". Check that it is an MCP server, or raise \"startTimeoutSeconds\".");
  }

  String stderr() {
    return latestLog == null ? "" : latestLog.stderrTail();
  }

  /** Closes every connection, also those that are starting or draining. */
  Future<Void> close() {
    closed = true;
    return Futures.allEnded(List.copyOf(connections).stream().map(Connection::close).toList());
  }
}
