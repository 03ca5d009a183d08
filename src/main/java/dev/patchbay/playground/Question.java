package dev.patchbay.playground;

import java.util.List;

/**
 * A prompt, with the passages that the library had for it.
 *
 * @param note what the user should know about the search, or empty
 */
public record Question(Prompt prompt, List<Source> sources, String note) {}
