package dev.patchbay.library;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who made a version, and why.
 *
 * @param metadata as the document tools take it
 */
record Attribution(String user, Fields metadata) {
  private static final int MAX_METADATA_BYTES = 1024 * 1024;
  private static final int LONGEST_PROMPT = 500;

  Attribution {
    if (metadata.size() > MAX_METADATA_BYTES) {
      throw new Refusal("The metadata is larger than 1 MiB. Leave out some of its context.");
    }
  }

  static Attribution of(Viewer viewer, String changeSummary) {
    return new Attribution(viewer.user(), Fields.of("changeSummary", changeSummary));
  }

  @Nullable String model() {
    return metadata.fields("model").text("name");
  }

  @Nullable String provider() {
    return metadata.fields("model").text("provider");
  }

  /** Short enough to go with every result of a search. */
  Fields summary() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("model", model());
    facts.put("provider", provider());
    facts.put("modelVersion", metadata.fields("model").text("version"));
    facts.put(
        "prompt",
        metadata.text(metadata.has("changesFromPrompt") ? "changesFromPrompt" : "prompt"));
    facts.put("user", user);
    facts.values().removeIf(Objects::isNull);
    facts.replaceAll((name, text) -> Texts.shorten(text, LONGEST_PROMPT));
    return Fields.ofText(facts);
  }
}
