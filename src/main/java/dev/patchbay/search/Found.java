package dev.patchbay.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a search, best first.
 *
 * @param notice a sentence for the user, if meaning could not be searched in full
 */
public record Found<T>(List<T> hits, @Nullable String notice) {
  static final String UNFINISHED =
      "Embedding is still under way, so some results are found by their keywords alone.";

  static String keywordsOnly(@Nullable String problem) {
    return "Search is by keywords alone for now. " + problem;
  }
}
