package dev.patchbay.config;

/** An entry has no mistake, but cannot be used here. The message has the place, cause and fix. */
final class Unavailable extends RuntimeException {
  Unavailable(String message) {
    super(message, null, false, false);
  }
}
