package dev.patchbay.search;

/**
 * The best passage of one source.
 *
 * @param score from 0 to 1
 * @param snippet one line of the passage, with each match between {@code **}
 */
public record Hit(String source, double score, Section passage, String snippet) {}
