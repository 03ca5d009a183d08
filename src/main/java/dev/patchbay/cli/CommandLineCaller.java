package dev.patchbay.cli;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.OwnCaller;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A command as a client: the gateway's only one, with no way to answer a server's questions. */
final class CommandLineCaller implements OwnCaller, Session {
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
    Promise<List<Json>> done = Promise.promise();
    page(kind, Fields.EMPTY, new LinkedHashMap<>(), done);
    return done.future();
  }

  /** The pages so far are kept by their cursors, since one that comes twice means a loop. */
  private void page(
      ListKind kind, Fields params, Map<String, List<Json>> pages, Promise<List<Json>> done) {
    request(kind.method, params)
        .onFailure(done::fail)
        .onSuccess(
            result -> {
              pages.put(params.text("cursor"), result.elements(kind.field));
              String cursor = result.text("nextCursor");
              if (cursor == null || pages.containsKey(cursor)) {
                done.complete(pages.values().stream().flatMap(List::stream).toList());
              } else {
                page(kind, Fields.of("cursor", cursor), pages, done);
              }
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
  public Identity identity() {
    return Identity.OPERATOR;
  }

  @Override
  public String revision() {
    return Revision.NEWEST_LEGACY;
  }

  /** It lasts as long as the process. */
  @Override
  public void onEnd(Runnable action) {}
}
