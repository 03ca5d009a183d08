package dev.patchbay.oauth;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A step of OAuth has failed. The message gives the cause and the fix, and holds no secret. */
public class OAuthException extends IOException {
  private static final int SHOWN_CHARS = 300;

  public OAuthException(String message) {
    super(message);
  }

  /** What a provider or server has said, fit to be shown. */
  static String quote(@Nullable Object text) {
    return Texts.shorten(String.valueOf(text).replaceAll("\\p{Cc}", " "), SHOWN_CHARS);
  }

  static String describe(String code, @Nullable String description) {
    return code + (description == null ? "" : " (" + description + ")");
  }

  /** Why a provider has refused a request. */
  static String reason(int status, Fields answer) {
    return describe(
        Objects.toString(answer.text("error"), "HTTP " + status), answer.text("error_description"));
  }
}
