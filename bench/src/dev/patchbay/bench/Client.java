package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;

/** The load generator, connected to one gateway. */
interface Client extends Closeable {
  /** Keeps {@code inFlight} calls going for as long as the round lasts, then awaits the last. */
  void run(Round round, int inFlight) throws IOException;

  /** Fails unless a message is a successful answer to {@code initialize}. */
  static void requireInitialized(Json answer) {
    if (!answer.get("result").get("protocolVersion").exists()) {
      throw new Failure("initialize was answered with: " + answer.excerpt());
    }
  }
}
