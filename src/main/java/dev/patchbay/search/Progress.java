package dev.patchbay.search;

/** How many passages are embedded, of those that are waited for. */
public record Progress(long done, long total) {}
