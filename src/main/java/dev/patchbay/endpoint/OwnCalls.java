package dev.patchbay.endpoint;

import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Placement;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;

/** Places the calls of the console, the API and the playground as a modern client's are. */
record OwnCalls(Arrival arrival) implements Placement {
  @Override
  public int shareOf(int limit) {
    return arrival.shareOf(limit);
  }

  @Override
  public void requireHomeOf(Caller caller) {
    arrival.requireHomeOf(caller);
  }

  @Override
  public Future<Message> callAt(Elsewhere elsewhere, Message request, Caller caller) {
    Message modern =
        request.withMeta(request.meta().withDefaults(Meta.about(caller))).withId(Json.of("own"));
    return Future.future(
        response -> {
          Replies back = new ToCaller(caller, response);
          arrival
              .courier()
              .forward(
                  elsewhere.node,
                  Errand.CALL.onBehalfOf(caller.identity()).with("message", modern.json()),
                  null,
                  back,
                  () -> back.fail(null, Courier.gone()));
        });
  }

  private record ToCaller(Caller caller, Promise<Message> response) implements Replies {
    @Override
    public boolean send(Json event) {
      caller.tell(Message.of(event));
      return true;
    }

    @Override
    public void finish(Json answer, int status) {
      response.tryComplete(Message.of(answer));
    }

    @Override
    public void drop() {
      response.tryFail(RpcException.internal("The call has ended with no answer."));
    }

    @Override
    public void onDisconnect(Runnable hangUp) {
      caller
          .cancellation()
          .onCancel(
              reason -> {
                response.tryFail(RpcException.internal(reason));
                hangUp.run();
              });
    }
  }
}
