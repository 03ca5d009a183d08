package dev.patchbay.io;

/** Text of any length, made fit for a place that has one. */
public final class Texts {
  private Texts() {}

  /** Cuts between characters, and marks the cut. */
  public static String shorten(String text, int longest) {
    if (text.length() <= longest) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(longest)) ? longest - 1 : longest)
        + "...";
  }
}
