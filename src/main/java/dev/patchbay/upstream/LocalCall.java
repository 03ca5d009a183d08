package dev.patchbay.upstream;

import dev.patchbay.protocol.Identity;

/** One request to a {@link LocalServer}: who made it, and the way to say how far it has come. */
public interface LocalCall {
  Identity caller();

  boolean wantsProgress();

  /**
   * Tells the client, if it asked for progress. {@code done} must rise with each report. May be
   * called from any thread.
   */
  void progress(long done, long total, String message);
}
