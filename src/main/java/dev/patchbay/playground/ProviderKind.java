package dev.patchbay.playground;

import dev.patchbay.protocol.RpcException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The APIs that models are reached by. */
public enum ProviderKind {
  ANTHROPIC("Claude", "https://api.anthropic.com/v1"),
  GEMINI("Gemini", "https://generativelanguage.googleapis.com/v1beta"),
  OPENAI("OpenAI", "https://api.openai.com/v1"),
  XAI("xAI", "https://api.x.ai/v1"),
  COMPATIBLE("OpenAI-compatible", "");

  public final String label;

  /** Empty where there is none. */
  public final String usualUrl;

  ProviderKind(String label, String usualUrl) {
    this.label = label;
    this.usualUrl = usualUrl;
  }

  public static ProviderKind named(String id) {
    return Stream.of(values())
        .filter(kind -> kind.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                RpcException.invalidParams(
                    "The kind of provider must be one of "
                        + Stream.of(values())
                            .map(ProviderKind::id)
                            .collect(Collectors.joining(", "))
                        + "."));
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
