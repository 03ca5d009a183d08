package dev.patchbay.console.playground;

import dev.patchbay.console.tools.JsonText;
import dev.patchbay.playground.Answer;
import dev.patchbay.playground.ToolCall;
import java.util.Locale;

/** The states and figures of answers, in words. */
public final class Words {
  /**
   * A state as it is shown.
   *
   * @param tone the class that colours it
   */
  public record Badge(String label, String tone) {}

  private Words() {}

  public static Badge of(Answer.State state) {
    return switch (state) {
      case RUNNING -> new Badge("Answering", "info");
      case WAITING -> new Badge("Needs you", "warn");
      case DONE -> new Badge("Done", "good");
      case STOPPED -> new Badge("Stopped", "");
      case FAILED -> new Badge("Failed", "bad");
    };
  }

  public static Badge of(ToolCall call) {
    return switch (call.state()) {
      case WAITING -> new Badge("Waiting", "warn");
      case ALLOWED, READ_ONLY -> new Badge("Up next", "info");
      case RUNNING -> new Badge("Running", "info");
      case DONE -> new Badge(duration(call.millis()), "good");
      case FAILED -> new Badge("Failed", "bad");
      case NOT_RUN -> new Badge("Not run", "");
    };
  }

  public static String argumentsOf(ToolCall call) {
    return call.parsedArguments().map(JsonText::indented).orElse(call.arguments());
  }

  public static String duration(long millis) {
    return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%,.1f s", millis / 1000.0);
  }
}
