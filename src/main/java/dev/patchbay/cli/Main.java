package dev.patchbay.cli;

/** The entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.err.println("patchbay: no commands yet");
    System.exit(2);
  }
}
