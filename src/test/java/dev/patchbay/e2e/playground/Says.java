package dev.patchbay.e2e.playground;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** One scripted reply of a model, whatever the format that it is sent in. */
record Says(String text, List<Use> uses, Ending ending, int status) {
  /** A tool call. Its arguments are text, since a model's need not be JSON. */
  record Use(String tool, String arguments) {}

  /** What follows the text and the calls. */
  enum Ending {
    WHOLE,
    OUT_OF_TOKENS,
    /** The response ends properly, but early. */
    CUT,
    DROPPED,
    ERROR_EVENT,
    /** Comments alone, until the model is released or the client leaves. */
    HELD,
    SILENT
  }

  static Says text(String text) {
    return new Says(text, List.of(), Ending.WHOLE, 200);
  }

  /** Tools and their arguments in turn, with single quotes for double. */
  static Says call(String... toolsAndArguments) {
    List<Use> uses = new ArrayList<>();
    for (int i = 0; i < toolsAndArguments.length; i += 2) {
      uses.add(new Use(toolsAndArguments[i], toolsAndArguments[i + 1].replace('\'', '"')));
    }
    return new Says("", uses, Ending.WHOLE, 200);
  }

  static Says refusal(int status, String message) {
    return new Says(message, List.of(), Ending.WHOLE, status);
  }

  Says after(String words) {
    return new Says(words, uses, ending, status);
  }

  Says then(Ending other) {
    return new Says(text, uses, other, status);
  }

  /** As models stream it, in small pieces. */
  static List<String> pieces(String whole) {
    return Pattern.compile("(?s).{1,12}").matcher(whole).results().map(MatchResult::group).toList();
  }
}
