package dev.patchbay.endpoint;

import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.OwnCaller;
import dev.patchbay.protocol.Placement;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** A client, when Patchbay acts for it between its requests. */
record AbsentCaller(Identity identity, @Nullable Session session, Placement placement)
    implements OwnCaller {
  @Override
  public Cancellation cancellation() {
    return new Cancellation();
  }

  @Override
  public void tell(Message notification) {}

  @Override
  public Future<Message> ask(Message question, Cancellation withdrawn) {
    return Future.failedFuture(RpcException.methodNotFound(question.method()));
  }
}
