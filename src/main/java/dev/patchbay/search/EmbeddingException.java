package dev.patchbay.search;

/** The model cannot be loaded or reached. The message says why, and is for the user. */
public final class EmbeddingException extends RuntimeException {
  EmbeddingException(String message) {
    super(message);
  }
}
