package dev.patchbay.api;

import dev.patchbay.catalog.Shown;
import dev.patchbay.gateway.DirectCall;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Survey;
import dev.patchbay.gateway.ToolRanker;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Context;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lists and calls what the workspace's servers offer, as a client with the same key would. */
public record ToolHandlers(Gateway gateway, Context loop, ToolRanker ranker) implements Handlers {
  @Override
  public Map<String, Handler> byOperation() {
    return Map.of(
        "listTools", this::tools,
        "listPrompts", call -> definitions(survey(call).items(ListKind.PROMPTS).stream()),
        "listResources", this::resources,
        "callTool", call -> relay(call, Method.CALL_TOOL, named(call)),
        "getPrompt", call -> relay(call, Method.GET_PROMPT, named(call)),
        "readResource", call -> relay(call, Method.READ_RESOURCE, call.parameters()));
  }

  private Answer tools(ApiCall call) throws InterruptedException {
    List<Shown> tools = survey(call).items(ListKind.TOOLS);
    String query = call.parameters().text("query");
    return definitions(
        (query == null ? tools : ranker.rank(query, tools, call.number("limit")).tools()).stream());
  }

  private Answer resources(ApiCall call) {
    Survey survey = survey(call);
    return definitions(
        Stream.of(ListKind.RESOURCES, ListKind.TEMPLATES)
            .flatMap(kind -> survey.items(kind).stream()));
  }

  private Survey survey(ApiCall call) {
    return Futures.await(loop, () -> gateway.survey(call.caller()));
  }

  private static Answer definitions(Stream<Shown> items) {
    return Answer.ofAll(items.map(Shown::definition));
  }

  private static Fields named(ApiCall call) {
    return call.parameters().with("arguments", call.body());
  }

  private Answer relay(ApiCall call, String method, Fields params) {
    DirectCall direct = new DirectCall(gateway, call.caller(), DirectCall.Listener.NONE);
    var unused = call.abandoned().thenRun(() -> direct.cancel("The client disconnected"));
    Message response = direct.await(Message.request(method, params));
    if (response.isError()) {
      throw new RpcException(response.error()).status(statusOf(response));
    }
    return Answer.of(response.result());
  }

  private static int statusOf(Message refusal) {
    return switch ((int) refusal.error().integer("code", 0)) {
      case ErrorCode.INVALID_PARAMS -> 400;
      case ErrorCode.RESOURCE_NOT_FOUND -> 404;
      case ErrorCode.LIMIT_REACHED -> 429;
      default -> 502;
    };
  }
}
