package dev.patchbay.playground;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call that a model asked for.
 *
 * @param id the provider's, where it gives one
 * @param result as the model is given it
 * @param images the ids of the pictures in the result
 */
public record ToolCall(
    @Nullable String id,
    String tool,
    String arguments,
    State state,
    String result,
    List<String> images,
    long millis) {
  /** How far it has come. */
  public enum State {
    /** For the user's word. */
    WAITING,
    ALLOWED,
    /** About to run with no word from the user. */
    READ_ONLY,
    RUNNING,
    DONE,
    FAILED,
    NOT_RUN
  }

  /** Models have several ways to give no arguments. */
  static ToolCall asked(@Nullable String id, String tool, String arguments) {
    boolean hasNone = arguments.isBlank() || arguments.strip().equals("null");
    return new ToolCall(id, tool, hasNone ? "{}" : arguments, State.WAITING, "", List.of(), 0);
  }

  /** Empty if the model gave anything but a JSON object. */
  public Optional<Fields> parsedArguments() {
    try {
      return Optional.of(Json.parse(arguments)).filter(Json::isObject).map(Json::fields);
    } catch (RpcException e) {
      return Optional.empty();
    }
  }

  ToolCall of(String otherTool) {
    return new ToolCall(id, otherTool, arguments, state, result, images, millis);
  }

  ToolCall in(State next) {
    return ended(next, result);
  }

  ToolCall decided(boolean allowed) {
    return allowed ? in(State.ALLOWED) : ended(State.NOT_RUN, "The user did not allow this call.");
  }

  ToolCall ended(State end, String words) {
    return new ToolCall(id, tool, arguments, end, words, images, millis);
  }

  ToolCall answered(ToolResult given, long took) {
    State end = given.failed() ? State.FAILED : State.DONE;
    return new ToolCall(
        id,
        tool,
        arguments,
        end,
        given.text(),
        given.pictures().stream().map(Picture::id).toList(),
        took);
  }

  /** Gives it a result where it has none, so that it is never sent later, or twice. */
  ToolCall abandoned() {
    return switch (state) {
      case WAITING, ALLOWED, READ_ONLY ->
          ended(State.NOT_RUN, "The call was not run, as the answer was stopped.");
      case RUNNING ->
          ended(State.FAILED, "The call was interrupted. It may or may not have taken effect.");
      case DONE, FAILED, NOT_RUN -> this;
    };
  }
}
