package dev.patchbay.playground;

/** What a model has thought and said in one step. */
public record Draft(String thinking, String text) {
  public static final Draft EMPTY = new Draft("", "");
}
