package dev.patchbay.cli;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command as a client: the gateway's only one, with no way to answer a server's questions. */
final class CommandLineCaller implements Caller, Session {
  private final Gateway gateway;
  private final Cancellation never = new Cancellation();

  CommandLineCaller(Gateway gateway) {
    this.gateway = gateway;
    gateway.start(this);
  }

  Future<Fields> request(String method, Fields params) {
    return gateway.call(Message.request(method, params), this).map(Message::resultOrThrow);
  }

  /** Every page of the list. */
  Future<List<Json>> list(ListKind kind) {
    return page(kind, Fields.EMPTY, new ArrayList<>(), new HashSet<>());
  }

  private Future<List<Json>> page(
      ListKind kind, Fields params, List<Json> items, Set<String> cursors) {
    return request(kind.method, params)
        .compose(
            result -> {
              items.addAll(result.elements(kind.field));
              String cursor = result.text("nextCursor");
              return cursor == null || !cursors.add(cursor)
                  ? Future.succeededFuture(items)
                  : page(kind, Fields.of("cursor", cursor), items, cursors);
            });
  }

  @Override
  public void tell(Message notification) {
    if (notification.is(Method.PROGRESS)) {
      Fields params = notification.params();
      String total = params.has("total") ? "/" + params.get("total") : "";
      String message = Objects.requireNonNullElse(params.text("message"), "");
      System.err.println(("Progress: " + params.get("progress") + total + " " + message).strip());
    }
  }

  @Override
  public Future<Message> ask(Message question, Cancellation withdrawn) {
    return Future.failedFuture(
        new RpcException(
            ErrorCode.METHOD_NOT_FOUND,
            "The command line cannot answer " + question.method() + "."));
  }

  @Override
  public Session session() {
    return this;
  }

  @Override
  public Cancellation cancellation() {
    return never;
  }

  @Override
  public Json info() {
    return Profile.PATCHBAY;
  }

  @Override
  public Fields capabilities() {
    return Fields.EMPTY;
  }

  @Override
  public @Nullable LogLevel logLevel() {
    return null;
  }

  @Override
  public String revision() {
    return Revision.NEWEST_LEGACY;
  }

  /** It lasts as long as the process. */
  @Override
  public void onEnd(Runnable action) {}
}
