package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Consumer;

/** The part of a listen stream whose tasks or isolated servers are on another node. */
final class FarListen implements Replies {
  private final Consumer<Message> deliver;
  private final Runnable onEnd;
  private final Promise<Fields> agreed = Promise.promise();
  private Runnable hangUp = () -> {};
  private boolean closed;

  FarListen(Consumer<Message> deliver, Runnable onEnd) {
    this.deliver = deliver;
    this.onEnd = onEnd;
  }

  /** Succeeds if the other node agrees to follow the topic. */
  Future<Void> follows(Topic topic) {
    return agreed
        .future()
        .compose(
            filter ->
                filter.elements(topic.kind().filter).stream()
                        .map(Json::plain)
                        .anyMatch(topic.name()::equals)
                    ? Future.succeededFuture()
                    : Future.failedFuture("not followed"));
  }

  void close() {
    closed = true;
    hangUp.run();
  }

  @Override
  public boolean send(Json event) {
    Message message = Message.of(event);
    if (message.is(Method.LISTEN_ACKNOWLEDGED)) {
      agreed.tryComplete(message.params().fields("notifications"));
    } else {
      deliver.accept(message);
    }
    return true;
  }

  @Override
  public void finish(Json answer, int status) {
    drop();
  }

  @Override
  public void drop() {
    if (!agreed.tryComplete(Fields.EMPTY) && !closed) {
      onEnd.run();
    }
  }

  @Override
  public void onDisconnect(Runnable action) {
    hangUp = action;
  }
}
