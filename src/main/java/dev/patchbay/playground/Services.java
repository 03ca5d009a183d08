package dev.patchbay.playground;

import dev.patchbay.gateway.DirectCall;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Survey;
import dev.patchbay.gateway.ToolRanker;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.store.Store;
import io.vertx.core.Context;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What conversations are held with. The gateway may be used only on the loop. */
public record Services(
    Store store, Providers providers, Gateway gateway, Context loop, ToolRanker ranker) {
  /** The tools that the user may call; none if the prompt wants none. */
  Survey survey(Identity user, Prompt prompt) {
    return prompt.tools()
        ? Futures.await(loop, () -> gateway.survey(user))
        : new Survey(List.of(), Map.of());
  }

  /** Through the gateway, so the user's scope, limits and activity apply. It never fails. */
  CompletableFuture<Message> call(
      Identity user, String tool, Fields arguments, CompletableFuture<?> stop) {
    DirectCall call = new DirectCall(gateway, user, DirectCall.Listener.NONE);
    CompletableFuture<Message> response =
        call.start(
                Message.request(
                    Method.CALL_TOOL, Fields.of("name", tool).with("arguments", arguments)))
            .toCompletionStage()
            .toCompletableFuture();
    var unused = stop.thenRun(() -> call.cancel("The user stopped the answer"));
    return response;
  }
}
