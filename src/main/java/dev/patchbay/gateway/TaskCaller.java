package dev.patchbay.gateway;

import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Placement;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A caller who knows a task by another id than its server does, in both directions. */
record TaskCaller(Caller caller, UnaryOperator<Fields> toClient, UnaryOperator<Fields> toServer)
    implements Caller {

  @Override
  public void tell(Message notification) {
    caller.tell(notification.withParams(toClient.apply(notification.params())));
  }

  @Override
  public Future<Message> ask(Message question, Cancellation withdrawn) {
    return caller
        .ask(question.withParams(toClient.apply(question.params())), withdrawn)
        .map(
            answer ->
                answer.isError() ? answer : answer.withResult(toServer.apply(answer.result())));
  }

  @Override
  public @Nullable Session session() {
    return caller.session();
  }

  @Override
  public Cancellation cancellation() {
    return caller.cancellation();
  }

  @Override
  public Placement placement() {
    return caller.placement();
  }

  @Override
  public Identity identity() {
    return caller.identity();
  }

  @Override
  public Json info() {
    return caller.info();
  }

  @Override
  public Fields capabilities() {
    return caller.capabilities();
  }

  @Override
  public @Nullable LogLevel logLevel() {
    return caller.logLevel();
  }
}
