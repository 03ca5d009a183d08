package dev.patchbay.library;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.RpcException;
import java.util.Objects;

/** The library will not do what was asked. The message gives the cause and the fix. */
public final class Refusal extends RpcException {
  private final int status;

  public Refusal(String message) {
    this(message, 200);
  }

  private Refusal(String message, int status) {
    super(ErrorCode.INVALID_PARAMS, message);
    this.status = status;
  }

  static Refusal notFound(String message) {
    return new Refusal(message, 404);
  }

  static Refusal notAllowed(String message) {
    return new Refusal(message, 403);
  }

  @Override
  public int status() {
    return status;
  }

  static Refusal corrupt(Format format, Throwable cause) {
    String detail =
        Objects.requireNonNullElseGet(cause.getMessage(), () -> cause.getClass().getSimpleName());
    return new Refusal(
        "It is corrupt, or is not "
            + format.label
            + " ("
            + Texts.shorten(
                detail.replaceAll("\\[Source: [^;]*; ", "[").replaceAll("\\s+", " "), 200)
            + ").");
  }
}
