package dev.patchbay.search;

import org.jspecify.annotations.Nullable;

/** Text of any length, and its place in its source. */
public record Section(String text, @Nullable Integer page, @Nullable String heading) {}
