package dev.patchbay.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a search, best first.
 *
 * @param notice a sentence for the user, if meaning could not be searched in full
 */
public record Found<T>(List<T> hits, @Nullable String notice) {}
