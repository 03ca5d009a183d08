package dev.patchbay.cli;

import picocli.CommandLine.Help.Ansi;

/**
 * Shows progress on stderr: redrawn in place on a terminal, and elsewhere as a line for each tenth.
 */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;

  private final String label;
  private final boolean redraws = Ansi.AUTO.enabled();
  private long lastStep = -1;
  private int drawn;

  ProgressBar(String label) {
    this.label = label;
  }

  synchronized void show(long done, long total) {
    long step = total == 0 ? lastStep : done * (redraws ? 1000 : 10) / total;
    if (step == lastStep) {
      return;
    }
    lastStep = step;
    int filled = (int) Math.min(WIDTH, done * WIDTH / total);
    String line =
        label + " [" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + done + "/" + total;
    System.err.print(redraws ? "\r" + line : line + System.lineSeparator());
    System.err.flush();
    drawn = redraws ? line.length() : 0;
  }

  /** Makes room for another line. */
  synchronized void erase() {
    if (drawn > 0) {
      System.err.print("\r" + " ".repeat(drawn) + "\r");
      System.err.flush();
      drawn = 0;
    }
  }

  @Override
  public void close() {
    erase();
  }
}
