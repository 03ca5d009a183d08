package dev.patchbay.search;

import java.util.List;

/** A model that turns text into vectors. Any thread but the event loop may use it. */
interface Embedder {
  /** How many texts are asked for at once, which keeps each step of the work short. */
  int BATCH = 16;

  /** Vectors compare only with those of the same name. */
  String name();

  double minSimilarity();

  /** Whether the text's vector would mean anything. */
  boolean understands(String text);

  /** Throws {@link EmbeddingException}. */
  List<Vector> embed(List<String> texts);
}
