package dev.patchbay.bench;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** A client that asks one thing at a time, and leaves the checking for later. */
interface Link extends Closeable {
  /** Gives the messages that came, the answer among them. */
  List<String> exchange(Request request) throws IOException;

  /** Judges by how it begins, so that a large message is not scanned while it is timed. */
  static boolean isAnswer(String message) {
    return !message.substring(0, Math.min(32, message.length())).contains("\"method\"");
  }
}
