package dev.patchbay.io;

/** Waits that double with each failure, up to a longest one. */
public final class Backoff {
  private final long firstMillis;
  private final long longestMillis;
  private int failures;

  public Backoff(long firstMillis, long longestMillis) {
    this.firstMillis = firstMillis;
    this.longestMillis = longestMillis;
  }

  /** Counts a failure, and gives the milliseconds to wait after it. */
  public long next() {
    return Math.min(longestMillis, firstMillis << Math.min(failures++, 20));
  }

  public int failures() {
    return failures;
  }

  public void reset() {
    failures = 0;
  }
}
