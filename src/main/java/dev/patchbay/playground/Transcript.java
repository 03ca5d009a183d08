package dev.patchbay.playground;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.patchbay.protocol.Fields;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A conversation as one of its models is given it. */
final class Transcript {
  /** Every step sends the earlier turns again, and their answers have already used the results. */
  private static final int LONGEST_EARLIER_RESULT = 4000;

  private final List<ChatMessage> messages = new ArrayList<>();

  private Transcript() {}

  /**
   * @param pictures finds an image by its id, unless the model is to be given none
   */
  static List<ChatMessage> of(
      Conversation conversation,
      Answer answer,
      String instructions,
      Function<String, Optional<Picture>> pictures) {
    Question question = conversation.last().question();
    Transcript transcript = new Transcript();
    transcript.messages.add(
        SystemMessage.from(
            String.join(
                    "\n\n",
                    "Today is "
                        + LocalDate.now(ZoneOffset.UTC)
                        + ". Your answers are shown as Markdown.",
                    conversation.sources().isEmpty() ? "" : Source.HOW_TO_CITE,
                    instructions)
                .strip()));
    for (Turn turn : conversation.turns().subList(0, conversation.turns().size() - 1)) {
      transcript.addEarlier(turn, answer.choice(), question.prompt().tools());
    }
    transcript.add(question);
    for (Step step : answer.steps()) {
      transcript.add(step, true);
      transcript.addPictures(step, pictures);
    }
    return transcript.messages;
  }

  /** A model that has no words of its own in a turn is given those of the first that has. */
  private void addEarlier(Turn turn, Choice choice, boolean withCalls) {
    turn.answers().stream()
        .filter(
            answer ->
                !answer.text().isEmpty()
                    || (answer.choice().equals(choice) && !answer.steps().isEmpty()))
        .min(Comparator.comparing(answer -> !answer.choice().equals(choice)))
        .ifPresent(
            answer -> {
              add(turn.question());
              boolean isWhole = withCalls && answer.choice().equals(choice);
              if (isWhole) {
                answer.steps().forEach(step -> add(step, false));
              }
              if (!(messages.get(messages.size() - 1) instanceof AiMessage)) {
                String rest = isWhole ? answer.unfinished().text() : answer.text();
                messages.add(AiMessage.from(rest.isBlank() ? "[The answer was broken off]" : rest));
              }
            });
  }

  private void add(Question question) {
    messages.add(UserMessage.from(Source.ahead(question.sources(), question.prompt().text())));
  }

  /** Providers check the seals on thinking only in the current turn. */
  private void add(Step step, boolean isCurrent) {
    if (step.words().text().isBlank() && step.calls().isEmpty()) {
      return;
    }
    AiMessage.Builder message =
        AiMessage.builder()
            .text(step.words().text().isBlank() ? null : step.words().text())
            .toolExecutionRequests(step.calls().stream().map(Transcript::requestOf).toList());
    messages.add(
        (isCurrent
                ? message.thinking(step.words().thinking()).attributes(step.signatures())
                : message)
            .build());
    for (ToolCall call : step.calls()) {
      String result =
          isCurrent ? call.result() : ToolResult.shorten(call.result(), LONGEST_EARLIER_RESULT);
      boolean failed = call.state() == ToolCall.State.FAILED;
      messages.add(
          ToolExecutionResultMessage.builder()
              .id(call.id())
              .toolName(OfferedTool.aliasOf(call.tool()))
              .text(failed ? "Error: " + result : result)
              .isError(failed)
              .build());
    }
  }

  /** Arguments that are not an object would make the whole request invalid. */
  private static ToolExecutionRequest requestOf(ToolCall call) {
    return ToolExecutionRequest.builder()
        .id(call.id())
        .name(OfferedTool.aliasOf(call.tool()))
        .arguments(call.parsedArguments().orElse(Fields.EMPTY).toString())
        .build();
  }

  /** In a message of their own, since OpenAI's tool results hold only text. */
  private void addPictures(Step step, Function<String, Optional<Picture>> pictures) {
    List<Content> contents = new ArrayList<>();
    step.calls().stream()
        .flatMap(call -> call.images().stream())
        .flatMap(id -> pictures.apply(id).stream())
        .forEach(
            picture ->
                contents.add(
                    ImageContent.from(
                        Base64.getEncoder().encodeToString(picture.content()),
                        picture.mimeType())));
    if (!contents.isEmpty()) {
      contents.add(0, TextContent.from("These are the images in the tool results above."));
      messages.add(UserMessage.from(contents));
    }
  }
}
