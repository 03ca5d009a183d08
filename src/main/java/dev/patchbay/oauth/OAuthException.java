package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.ErrorObject;
import dev.patchbay.io.Texts;
import java.io.IOException;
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

  static String describe(ErrorObject error) {
    return error.getCode()
        + (error.getDescription() == null ? "" : " (" + error.getDescription() + ")");
  }
}
