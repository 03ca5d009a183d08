package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Future;
import java.util.Objects;
import java.util.function.Function;

/** Serves requests of 2024-11-05 to 2025-11-25, and those typed by hand with no handshake. */
final class LegacyEra {
  private static final Future<Message> DONE = Future.succeededFuture(Message.result(Fields.EMPTY));

  /** It is stored, and every node holds it. */
  private static final int LONGEST_FOLLOWED_URI = 4096;

  private final Gateway gateway;
  private final LegacyResults results = new LegacyResults();

  LegacyEra(Gateway gateway) {
    this.gateway = gateway;
  }

  void serve(Exchange exchange) {
    if (exchange.request.is(Method.INITIALIZE)) {
      initialize(exchange);
      return;
    }
    if (exchange.session != null) {
      exchange.session.initialized();
    }
    gateway.start(exchange.session);
    respond(exchange)
        .onComplete(
            (response, failure) -> {
              if (failure == null) {
                exchange.answer(response, 200);
              } else {
                exchange.fail(failure);
              }
            });
  }

  private Future<Message> respond(Exchange exchange) {
    return switch (exchange.request.method()) {
      case Method.PING -> DONE;
      case Method.SET_LOG_LEVEL -> setLogLevel(exchange);
      case Method.SUBSCRIBE, Method.UNSUBSCRIBE -> changeSubscription(exchange);
      case Method.LISTEN -> throw RpcException.methodNotFound(Method.LISTEN);
      default -> new LegacyCall(gateway, exchange).run(results);
    };
  }

  private static String revisionFor(Fields params) {
    String wanted = Objects.requireNonNullElse(params.text("protocolVersion"), "");
    return Revision.LEGACY.contains(wanted) ? wanted : Revision.NEWEST_LEGACY;
  }

  /** What an {@code initialize} says of its client. */
  static Json about(Fields params) {
    return SessionId.about(revisionFor(params), params);
  }

  private void initialize(Exchange exchange) {
    String offered = revisionFor(exchange.request.params());
    Json about = about(exchange.request.params());
    ClientSession session = exchange.session;
    if (session != null) {
      session.initialize(about);
    }
    gateway.start(session);
    Future<Message> kept =
        SessionId.canHold(about)
            ? DONE
            : share(exchange, replica -> replica.keep(Fact.ABOUT, about.toString()));
    kept.compose(now -> gateway.describe(exchange.identity))
        .onFailure(exchange::fail)
        .onSuccess(
            profile -> {
              String agreed =
                  profile.revision().compareTo(offered) < 0 ? profile.revision() : offered;
              exchange.answer(Message.result(welcome(profile, agreed)), 200);
              if (session != null) {
                session.welcomed(agreed);
              }
            });
  }

  private static Fields welcome(Profile profile, String revision) {
    return Fields.of("protocolVersion", revision)
        .with("serverInfo", profile.info().fields().withDefaults(Profile.PATCHBAY))
        .withDefaults(profile.describe(Capabilities.withoutTasksExtension(profile.capabilities())));
  }

  private Future<Message> setLogLevel(Exchange exchange) {
    LogLevel level = LogLevel.require(exchange.request.params().text("level"));
    if (exchange.session != null) {
      exchange.session.setLogLevel(level);
    }
    return share(exchange, replica -> replica.keep(Fact.LOG_LEVEL, level.toString()));
  }

  /** A change to a session is answered once it holds on every node. */
  private static Future<Message> share(Exchange exchange, Function<Replica, Future<Void>> change) {
    Replica replica = exchange.session == null ? null : exchange.session.replica();
    return replica == null ? DONE : change.apply(replica).compose(shared -> DONE);
  }

  private Future<Message> changeSubscription(Exchange exchange) {
    String uri = exchange.request.params().text("uri");
    if (uri == null) {
      throw RpcException.invalidParams("The request needs a \"uri\" that is a string.");
    }
    if (uri.length() > LONGEST_FOLLOWED_URI) {
      throw RpcException.invalidParams(
          "A subscription's URI may have up to " + LONGEST_FOLLOWED_URI + " characters.");
    }
    if (exchange.session == null) {
      throw RpcException.invalidParams(
          "A subscription needs a session, and this request has none.");
    }
    Topic topic = new Topic(Topic.Kind.RESOURCE, uri);
    if (exchange.request.is(Method.UNSUBSCRIBE)) {
      exchange.session.subscription.unfollow(topic);
      return share(exchange, replica -> replica.unsubscribed(uri));
    }
    return exchange
        .session
        .subscription
        .follow(topic, new LegacyCall(gateway, exchange))
        .compose(followed -> share(exchange, replica -> replica.subscribed(uri)));
  }
}
