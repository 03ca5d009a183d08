package dev.patchbay.gateway;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Placement;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One request from inside Patchbay, on someone's behalf. It meets the limits, the key's scope and
 * the activity record like any client's. Its public methods may be called from any thread.
 */
public final class DirectCall {
  /** Whoever follows the call. It is called on the event loop, so it must not block. */
  public interface Listener {
    /** Hears nothing, and can be asked nothing. */
    Listener NONE = new Listener() {};

    /** A question that needs any other capability is refused before it gets here. */
    default Fields capabilities() {
      return Fields.EMPTY;
    }

    default @Nullable LogLevel logLevel() {
      return null;
    }

    /** A log message, or progress if the request has a {@code progressToken}. */
    default void told(Message notification) {}

    /** Complete the answer with a result, from any thread. It is cancelled if it comes too late. */
    default void asked(Message question, CompletableFuture<Fields> answer) {}
  }

  private final Gateway gateway;
  private final Context loop;
  private final Identity identity;
  private final Listener listener;
  private final Cancellation cancellation = new Cancellation();

  public DirectCall(Gateway gateway, Identity identity, Listener listener) {
    this.gateway = gateway;
    this.loop = gateway.vertx().getOrCreateContext();
    this.identity = identity;
    this.listener = listener;
  }

  /** Blocks until {@link #start} has its response, so it is not for the event loop. */
  public Message await(Message request) {
    return Futures.await(loop, () -> start(request));
  }

  /** Never fails: a refusal, a lost server and a cancellation each give an error response. */
  public Future<Message> start(Message request) {
    Promise<Message> response = Promise.promise();
    loop.runOnContext(
        now ->
            Futures.attempt(() -> new InputRounds(gateway, request, new Inside()).run())
                .otherwise(failure -> RpcException.of(failure).toResponse(null))
                .onComplete(response));
    return response.future();
  }

  public void cancel(String reason) {
    loop.runOnContext(now -> cancellation.cancel(reason));
  }

  private final class Inside implements Caller {
    @Override
    public Future<Message> ask(Message question, Cancellation withdrawn) {
      if (!Capabilities.isQuestion(question)) {
        return Future.failedFuture(RpcException.methodNotFound(question.method()));
      }
      Fields missing = Capabilities.missingFor(question, capabilities());
      if (missing != null) {
        return Future.failedFuture(Capabilities.lacking(ErrorCode.METHOD_NOT_FOUND, missing));
      }
      CompletableFuture<Fields> answer = new CompletableFuture<>();
      Promise<Message> reply = Promise.promise();
      Future.fromCompletionStage(answer, loop)
          .onSuccess(result -> reply.tryComplete(Message.result(result)));
      listener.asked(question, answer);
      withdrawn.onCancel(
          reason -> {
            answer.cancel(false);
            reply.tryFail(RpcException.internal(reason));
          });
      return reply.future();
    }

    @Override
    public void tell(Message notification) {
      LogLevel level = logLevel();
      if (!notification.is(Method.LOG) || (level != null && level.admits(notification))) {
        listener.told(notification);
      }
    }

    @Override
    public @Nullable Session session() {
      return null;
    }

    @Override
    public Cancellation cancellation() {
      return cancellation;
    }

    @Override
    public Placement placement() {
      return gateway.ownCalls();
    }

    @Override
    public Identity identity() {
      return identity;
    }

    @Override
    public Json info() {
      return Profile.PATCHBAY;
    }

    @Override
    public Fields capabilities() {
      return listener.capabilities();
    }

    @Override
    public @Nullable LogLevel logLevel() {
      return listener.logLevel();
    }
  }
}
