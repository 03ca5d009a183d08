package dev.patchbay.bench;

import java.io.IOException;

/** One thing that {@code bench/run} can do. */
interface Mode {
  /** Prints progress on standard error and Markdown on standard output, or throws a failure. */
  void run() throws IOException;
}
