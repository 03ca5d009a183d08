package dev.patchbay.upstream;

import dev.patchbay.config.Limits;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.net.Outbound;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.ServerFailure.Kind;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.Map;
import java.util.function.Supplier;

/** Makes transports, and holds what all of them share. */
public final class Transports {
  private final Context loop;
  private final Outbound outbound;
  private final Map<String, String> environment;
  private final Supplier<Limits> limits;
  private final Credentials.Source credentials;
  private final Reaper reaper;

  public Transports(
      Context loop,
      Outbound outbound,
      Map<String, String> environment,
      Supplier<Limits> limits,
      Credentials.Source credentials) {
    this.loop = loop;
    this.outbound = outbound;
    this.environment = environment;
    this.limits = limits;
    this.credentials = credentials;
    this.reaper = new Reaper(loop);
  }

  String redact(Scope scope, ServerConfig server, String text) {
    Credentials its = credentials.of(scope, server);
    return server.secrets().redact(its == null ? text : its.redact(text));
  }

  /** The error for a call that needs a sign-in. */
  RpcException signedOut(Scope scope, ServerConfig server, String reason) {
    String page = credentials.signInPage(scope, server);
    return page == null
        ? RpcException.internal(reason)
        : new SignInNeeded(reason, server.name(), page);
  }

  public Vertx vertx() {
    return loop.owner();
  }

  Limits limits() {
    return limits.get();
  }

  ServerLog log(Scope scope, ServerConfig server) {
    return new ServerLog(server.name(), text -> redact(scope, server, text));
  }

  Transport create(
      Scope scope,
      ServerConfig server,
      boolean preferSse,
      ServerLog log,
      Transport.Listener listener) {
    int maxBytes = limits().maxMessageBytes();
    if (server.target() instanceof Target.Command command) {
      Launch launch = new Launch(command, environment);

      return new ProcessTransport(loop, launch, reaper, log, limits(), listener);
    }
    if (server.target() instanceof Target.Remote target) {
      Remote remote =
          new Remote(
              outbound.origin(target.url(), target.reach()), target, credentials.of(scope, server));
      return switch (preferSse ? Target.Wire.SSE : target.wire()) {
        case AUTO, HTTP -> new StreamableHttpTransport(vertx(), remote, maxBytes, listener);
        case SSE -> new SseTransport(vertx(), remote, maxBytes, listener);
        case WS -> new WebSocketTransport(remote, limits(), listener);
      };
    }
    if (server.target() instanceof LocalServer local) {
      return new LocalTransport(loop, local, listener);
    }
    String reason = ((Target.Unusable) server.target()).reason();
    throw new ServerFailure(Kind.UNREACHABLE, "is not set up: " + reason);
  }

  /** Ends whatever child processes are left. */
  public Future<Void> close() {
    return reaper.close();
  }
}
