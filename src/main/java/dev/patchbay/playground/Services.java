package dev.patchbay.playground;

import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.gateway.DirectCall;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Survey;
import dev.patchbay.gateway.ToolRanker;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.store.Store;
import io.vertx.core.Context;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** What conversations are held with. The gateway may be used only on the loop. */
public record Services(
    Store store, Providers providers, Gateway gateway, Context loop, ToolRanker ranker) {
  private static final int LONGEST_QUERY = 990;

  public Conversations conversations() {
    return new Conversations(store);
  }

  /** Searches the library, if the prompt wants that, as far as the user's scope lets it. */
  Question question(Identity user, Prompt prompt, int firstSource) {
    if (!prompt.library()) {
      return new Question(prompt, List.of(), "");
    }
    Fields search =
        Fields.of("query", Texts.shorten(prompt.text(), LONGEST_QUERY))
            .with("limit", Source.PER_QUESTION);
    Message response =
        call(user, BuiltinTool.RAG_QUERY.toolName(), search, new CompletableFuture<>()).join();
    if (response.isError()) {
      return new Question(
          prompt,
          List.of(),
          "The library could not be searched. " + response.error().text("message"));
    }
    Fields found = response.result().fields("structuredContent");
    List<Source> sources = Source.allOf(found, firstSource);
    String note = sources.isEmpty() ? "Nothing in the library matches." : found.text("note");
    return new Question(prompt, sources, Objects.toString(note, ""));
  }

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
