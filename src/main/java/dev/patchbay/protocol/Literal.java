package dev.patchbay.protocol;

/** JSON's literal values. */
public final class Literal {
  public static final Json NULL = Slice.ascii("null");
  public static final Json TRUE = Slice.ascii("true");
  public static final Json FALSE = Slice.ascii("false");

  private Literal() {}
}
