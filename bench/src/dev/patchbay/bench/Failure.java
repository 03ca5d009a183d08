package dev.patchbay.bench;

/** A wrong or missing answer, or a gateway that did not start: something that fails the run. */
final class Failure extends RuntimeException {
  Failure(String message) {
    super(message);
  }

  Failure(String message, Throwable cause) {
    super(message, cause);
  }
}
