package dev.patchbay.playground;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.patchbay.io.Sweep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One request to a model. Other threads may read what it has said so far. */
final class Completion implements StreamingChatResponseHandler {
  private final ProviderApi api;
  private final String model;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder thinking = new StringBuilder();
  private long startedAt;
  private long firstWordsMillis = -1;
  private @Nullable ChatResponse response;
  private @Nullable Throwable failure;

  Completion(ProviderApi api, String model) {
    this.api = api;
    this.model = model;
  }

  synchronized Draft draft() {
    return new Draft(thinking.toString(), text.toString());
  }

  /** Blocks until the model has finished, or the thread is interrupted. */
  Step await(List<ChatMessage> messages, List<OfferedTool> tools) {
    Wire wire = new Wire(api, request -> Dialects.mend(api.provider.kind(), request, tools));
    try {
      StreamingChatModel client = Dialects.client(api, model, wire);
      startedAt = Sweep.now();
      client.chat(messages, this);
    } catch (RuntimeException e) {
      onError(e);
    }
    if (failure instanceof ProviderFailure explained) {
      throw explained;
    }
    if (failure != null) {
      LoggerFactory.getLogger(Completion.class).debug("Cannot read a model's answer", failure);
      throw api.failure(
          "sent an answer that is not in the " + api.provider.kind().label + " format.");
    }
    // LangChain4j takes any end of a stream from OpenAI or Gemini for the end of the answer.
    if (response == null || !wire.sawEnd()) {
      throw api.failure("broke off its answer. The stream ended before the model had finished.");
    }
    return stepOf(response);
  }

  /** Asks with no tools, and gives the words alone. */
  String answerFrom(List<Source> sources, String question) {
    Step step =
        await(
            List.of(
                SystemMessage.from("Answer from the passages alone. " + Source.HOW_TO_CITE),
                UserMessage.from(Source.ahead(sources, question))),
            List.of());
    return (step.words().text() + "\n\n" + step.note()).strip();
  }

  private Step stepOf(ChatResponse whole) {
    AiMessage message = whole.aiMessage();
    String words = Objects.toString(message.text(), "");
    List<ToolCall> calls =
        whole.finishReason() == FinishReason.LENGTH
            ? List.of()
            : message.toolExecutionRequests().stream().map(Completion::callOf).toList();
    Map<String, Object> signatures = new HashMap<>(message.attributes());
    signatures.keySet().removeIf(name -> !name.contains("thinking"));
    String note = "";
    if (whole.finishReason() == FinishReason.LENGTH) {
      note = "The model reached its limit of tokens, so the answer is cut short.";
    } else if (whole.finishReason() == FinishReason.CONTENT_FILTER) {
      note = "The content filter of " + api.provider.name() + " ended the answer.";
    } else if (whole.finishReason() == FinishReason.OTHER && !words.isBlank()) {
      note = api.provider.name() + " ended the answer early, as it does when a model declines.";
    } else if (words.isBlank() && calls.isEmpty()) {
      throw api.failure("gave an empty answer.");
    }
    return new Step(
        new Draft(Objects.toString(message.thinking(), ""), words),
        signatures,
        calls,
        note,
        usageOf(whole.tokenUsage()));
  }

  /** Gemini may give no id, and then wants none. Other servers that give none need one back. */
  private static ToolCall callOf(ToolExecutionRequest request) {
    String id =
        "".equals(request.id())
            ? "call_" + UUID.randomUUID().toString().substring(0, 8)
            : request.id();
    return ToolCall.asked(
        id, Objects.toString(request.name(), ""), Objects.toString(request.arguments(), ""));
  }

  /** Some providers count thinking in the total alone. */
  private Usage usageOf(@Nullable TokenUsage tokens) {
    TokenUsage counted = Objects.requireNonNullElseGet(tokens, TokenUsage::new);
    int in = Objects.requireNonNullElse(counted.inputTokenCount(), 0);
    int out =
        Math.max(
            Objects.requireNonNullElse(counted.outputTokenCount(), 0),
            Objects.requireNonNullElse(counted.totalTokenCount(), 0) - in);
    return new Usage(in, out, firstWordsMillis < 0 ? Sweep.now() - startedAt : firstWordsMillis);
  }

  @Override
  public void onPartialResponse(String part) {
    add(text, part);
  }

  @Override
  public void onPartialThinking(PartialThinking part) {
    add(thinking, part.text());
  }

  private synchronized void add(StringBuilder words, String part) {
    firstWordsMillis = firstWordsMillis < 0 ? Sweep.now() - startedAt : firstWordsMillis;
    words.append(part);
  }

  @Override
  public void onCompleteResponse(ChatResponse whole) {
    response = whole;
  }

  /** LangChain4j would swallow an exception from here, and go on reading. */
  @Override
  public void onError(Throwable error) {
    failure = failure == null ? error : failure;
  }
}
