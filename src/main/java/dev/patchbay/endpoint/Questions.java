package dev.patchbay.endpoint;

import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The requests that a legacy client has been sent and has not answered. */
final class Questions {
  /** Sends a message to the client, and says whether it could. */
  interface Way {
    boolean send(Message message);
  }

  private final Map<String, Promise<Message>> open = new HashMap<>();
  private long lastId;
  private Supplier<Json> ids = () -> Json.of(++lastId);
  private boolean deaf;

  /**
   * Where other processes ask the same client, a count would not tell whose question is answered.
   */
  void nameBy(Nodes nodes) {
    ids = () -> Json.of(nodes.newId());
  }

  Future<Message> ask(Message question, Fields capabilities, Cancellation withdrawn, Way way) {
    Fields missing = Capabilities.missingFor(question, capabilities);
    if (missing != null) {
      return Future.failedFuture(Capabilities.lacking(ErrorCode.METHOD_NOT_FOUND, missing));
    }
    Json id = ids.get();
    if (deaf || !way.send(question.withId(id))) {
      return Future.failedFuture(unreachable());
    }
    Promise<Message> answer = Promise.promise();
    open.put(id.plain(), answer);
    withdrawn.onCancel(
        reason -> {
          if (open.remove(id.plain()) != null) {
            way.send(Cancellation.notice(id, reason));
            answer.fail(RpcException.internal(reason));
          }
        });
    return answer.future();
  }

  void answered(Message response) {
    Promise<Message> answer = open.remove(response.id().plain());
    if (answer != null) {
      answer.complete(response);
    }
  }

  /** No answer can come any more. */
  void failAll() {
    deaf = true;
    List<Promise<Message>> answers = List.copyOf(open.values());
    open.clear();
    answers.forEach(answer -> answer.fail(unreachable()));
  }

  private static RpcException unreachable() {
    return RpcException.internal("The client has no open stream on which to be asked.");
  }
}
