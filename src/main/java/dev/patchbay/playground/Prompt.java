package dev.patchbay.playground;

import dev.patchbay.protocol.RpcException;
import java.util.List;

/** What a user asks, of which models, and whether they may use the tools and the library. */
public record Prompt(String text, List<Choice> models, boolean tools, boolean library) {
  public static final int MOST_MODELS = 4;
  public static final int LONGEST = 100_000;

  public Prompt {
    text = text.replace("\r\n", "\n").strip();
    models = models.stream().distinct().toList();
    if (text.isEmpty()) {
      throw RpcException.invalidParams("Write a message first.");
    }
    if (text.length() > LONGEST) {
      throw RpcException.invalidParams(
          "A message may have 100,000 characters. Add longer texts to the library.");
    }
    if (models.isEmpty() || models.size() > MOST_MODELS) {
      throw RpcException.invalidParams("Choose from one to " + MOST_MODELS + " models.");
    }
  }
}
