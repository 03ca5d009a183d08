package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.InputRounds;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** A legacy client's call. It is asked in the legacy way, whatever the server's era. */
final class LegacyCall implements ExchangeCaller {
  private final Gateway gateway;
  private final Exchange exchange;
  private final @Nullable ClientSession session;

  LegacyCall(Gateway gateway, Exchange exchange) {
    this.gateway = gateway;
    this.exchange = exchange;
    this.session = exchange.session;
  }

  Future<Message> run(LegacyResults results) {
    return new InputRounds(gateway, exchange.request, this)
        .run()
        .map(response -> results.translate(exchange.request, response));
  }

  @Override
  public Future<Message> ask(Message question, Cancellation withdrawn) {
    ClientSession client = session;
    if (client != null) {
      return client.ask(
          question, withdrawn, message -> exchange.send(message) || client.send(message));
    }
    Fields missing = Capabilities.missingFor(question, Fields.EMPTY);
    return Future.failedFuture(
        missing == null
            ? RpcException.methodNotFound(question.method())
            : Capabilities.lacking(ErrorCode.METHOD_NOT_FOUND, missing));
  }

  @Override
  public void tell(Message notification) {
    if (session == null) {
      exchange.send(notification);
    } else if (session.wants(notification) && !exchange.send(notification)) {
      session.send(notification);
    }
  }

  @Override
  public Exchange exchange() {
    return exchange;
  }

  @Override
  public Cancellation cancellation() {
    return exchange.cancellation();
  }

  @Override
  public Json info() {
    return session == null ? Profile.PATCHBAY : session.info();
  }

  @Override
  public Fields capabilities() {
    return session == null ? Fields.EMPTY : session.capabilities();
  }

  @Override
  public @Nullable LogLevel logLevel() {
    return session == null ? null : session.logLevel();
  }
}
