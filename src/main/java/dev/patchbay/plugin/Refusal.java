package dev.patchbay.plugin;

/** A call that a tool will not carry out. The message is for the model. */
final class Refusal extends RuntimeException {
  Refusal(String message) {
    super(message, null, false, false);
  }
}
