package dev.patchbay.library;

import dev.patchbay.protocol.Fields;
import java.util.Locale;

/** What came of giving the library some content. */
record Saved(Outcome outcome, Document document) {
  Fields report() {
    return Fields.of("status", outcome.toString()).withDefaults(document.facts());
  }

  /** What happened to the document. */
  enum Outcome {
    ADDED,
    UPDATED,
    UNCHANGED,
    /** Another document has the same bytes, and stands for it. */
    DUPLICATE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
