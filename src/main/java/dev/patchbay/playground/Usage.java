package dev.patchbay.playground;

/** What one request to a model took. The tokens are the provider's count, or 0 if it gave none. */
public record Usage(long tokensIn, long tokensOut, long firstWordsMillis) {}
