package dev.patchbay.e2e.playground;

import java.util.Locale;

/** The kinds of provider, each under the name that it gets by default. */
enum Api {
  ANTHROPIC("Claude", "/v1", new ClaudeFormat()),
  GEMINI("Gemini", "/v1beta", new GeminiFormat()),
  OPENAI("OpenAI", "/v1", new OpenAiFormat(true)),
  XAI("xAI", "/v1", new OpenAiFormat(false)),
  COMPATIBLE("OpenAI-compatible", "/v1", new OpenAiFormat(false));

  final String label;
  final String version;

  @SuppressWarnings("ImmutableEnumChecker")
  final Format format;

  Api(String label, String version, Format format) {
    this.label = label;
    this.version = version;
    this.format = format;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The local endpoint takes none. */
  String key() {
    return this == COMPATIBLE ? "" : "sk-" + id() + "-not-for-pages";
  }
}
