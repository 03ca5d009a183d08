package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.time.Instant;
import java.util.List;

/** The reply of {@code pluggedin_ask_knowledge_base}, whichever backend has the answer. */
public final class KnowledgeAnswer {
  private KnowledgeAnswer() {}

  public static Fields of(String query, String answer, List<Fields> sources, Fields moreMetadata) {
    return Fields.of("answer", answer)
        .with("sources", Json.array(sources))
        .with(
            "metadata",
            Fields.of("query", query)
                .with("sourceCount", sources.size())
                .with("timestamp", Instant.ofEpochMilli(System.currentTimeMillis()).toString())
                .withDefaults(moreMetadata));
  }
}
