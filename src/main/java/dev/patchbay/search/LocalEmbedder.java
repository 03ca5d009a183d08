package dev.patchbay.search;

import dev.patchbay.config.SearchSettings;
import java.lang.Character.UnicodeScript;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-in model, which is loaded for the first text. */
final class LocalEmbedder implements Embedder {
  static final String NAME = "all-minilm-l6-v2-q";

  private @Nullable MiniLm model;
  private @Nullable String failure;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public double minSimilarity() {
    return SearchSettings.MIN_SIMILARITY;
  }

  /** To this model, all texts in another script look alike. */
  @Override
  public boolean understands(String text) {
    return text.codePoints()
            .filter(Character::isLetter)
            .map(letter -> UnicodeScript.of(letter) == UnicodeScript.LATIN ? 1 : -2)
            .sum()
        > 0;
  }

  @Override
  public List<Vector> embed(List<String> texts) {
    return texts.stream().map(model()::embed).map(Vector::of).toList();
  }

  private synchronized MiniLm model() {
    if (model == null && failure == null) {
      // The tokenizer's library would otherwise probe cloud metadata addresses and report its use.
      System.setProperty("ai.djl.offline", "true");
      System.setProperty("OPT_OUT_TRACKING", "true");
      try {
        model = new MiniLm();
      } catch (Exception | LinkageError | AssertionError e) {
        failure =
            "The built-in embedding model cannot be loaded here ("
                + (e.getCause() == null ? e : e.getCause())
                + "). Set \"embeddings\" to use an endpoint instead.";
      }
    }
    if (model == null) {
      throw new EmbeddingException(String.valueOf(failure));
    }
    return model;
  }
}
