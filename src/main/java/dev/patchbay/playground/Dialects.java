package dev.patchbay.playground;

import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What differs between the providers' chat APIs. */
final class Dialects {
  /** Claude must be given a limit, and LangChain4j's own is 1,024. */
  private static final int CLAUDE_MAX_TOKENS = 16_000;

  private Dialects() {}

  /** Thinking is kept and sent back, since Claude and Gemini refuse tool results without it. */
  static StreamingChatModel client(ProviderApi api, String model, Wire wire) {
    String url = api.provider.url();
    return switch (api.provider.kind()) {
      case ANTHROPIC ->
          AnthropicStreamingChatModel.builder()
              .httpClientBuilder(wire)
              .baseUrl(url)
              .apiKey(api.key)
              .modelName(model)
              .maxTokens(CLAUDE_MAX_TOKENS)
              .returnThinking(true)
              .sendThinking(true)
              .build();
      case GEMINI ->
          GoogleAiGeminiStreamingChatModel.builder()
              .httpClientBuilder(wire)
              .baseUrl(url)
              .apiKey(api.key)
              .modelName(WebRequest.escape(model.replaceFirst("^models/", "")))
              .returnThinking(true)
              .sendThinking(true)
              .build();
      case OPENAI, XAI, COMPATIBLE ->
          OpenAiStreamingChatModel.builder()
              .httpClientBuilder(wire)
              .baseUrl(url)
              .apiKey(api.key.isEmpty() ? null : api.key)
              .modelName(model)
              .accumulateToolCallId(false)
              .returnThinking(true)
              .sendThinking(true)
              .build();
    };
  }

  static boolean isEnd(ProviderKind kind, Fields event) {
    return switch (kind) {
      case ANTHROPIC -> "message_stop".equals(event.text("type"));
      case GEMINI ->
          anyHas(event.elements("candidates"), "finishReason")
              || event.fields("promptFeedback").has("blockReason");
      case OPENAI, XAI, COMPATIBLE -> anyHas(event.elements("choices"), "finish_reason");
    };
  }

  private static boolean anyHas(List<Json> items, String key) {
    return items.stream()
        .anyMatch(item -> !Objects.toString(item.fields().text(key), "").isEmpty());
  }

  /** Tools go into the finished request, as LangChain4j's classes hold only part of JSON Schema. */
  static Fields mend(ProviderKind kind, Fields request, List<OfferedTool> tools) {
    Fields mended =
        kind == ProviderKind.GEMINI
            ? request.with("contents", joinResponses(request.elements("contents")))
            : request;
    if (tools.isEmpty()) {
      return mended;
    }
    return mended.with(
        "tools",
        Json.array(
            switch (kind) {
              case ANTHROPIC -> declare(tools, "input_schema").toList();
              case GEMINI ->
                  List.of(
                      Fields.of(
                          "functionDeclarations",
                          Json.array(declare(tools, "parametersJsonSchema").toList())));
              case OPENAI, XAI, COMPATIBLE ->
                  declare(tools, "parameters")
                      .map(tool -> Fields.of("type", "function").with("function", tool))
                      .toList();
            }));
  }

  private static Stream<Fields> declare(List<OfferedTool> tools, String schemaKey) {
    return tools.stream()
        .map(
            tool ->
                Fields.of("name", tool.alias())
                    .with("description", tool.description())
                    .with(schemaKey, tool.schema()));
  }

  /** Gemini wants the results of parallel calls in one message, and LangChain4j sends one each. */
  private static Json joinResponses(List<Json> contents) {
    List<Fields> joined = new ArrayList<>();
    for (Json each : contents) {
      Fields content = each.fields();
      int last = joined.size() - 1;
      if (last >= 0 && isResponse(content) && isResponse(joined.get(last))) {
        List<Json> parts = new ArrayList<>(joined.get(last).elements("parts"));
        parts.addAll(content.elements("parts"));
        joined.set(last, content.with("parts", Json.array(parts)));
      } else {
        joined.add(content);
      }
    }
    return Json.array(joined);
  }

  private static boolean isResponse(Fields content) {
    return content.elements("parts").stream()
        .anyMatch(part -> part.fields().fields("functionResponse").has("name"));
  }
}
