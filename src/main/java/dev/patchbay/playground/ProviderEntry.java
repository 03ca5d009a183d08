package dev.patchbay.playground;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.RpcException;
import java.net.URI;

/**
 * A provider as an admin gives it.
 *
 * @param name empty for the kind's own
 * @param url empty for the kind's own
 * @param key empty for none, or to keep the stored one
 */
public record ProviderEntry(
    String name, ProviderKind kind, String url, String key, long timeoutSeconds) {
  private static final int LONGEST_TIMEOUT_SECONDS = 3600;
  private static final int LONGEST_URL = 500;

  public ProviderEntry {
    name = name.isBlank() ? kind.label : name.strip();
    url = url.isBlank() ? kind.usualUrl : baseOf(url, kind);
    key = key.strip();
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,39}")) {
      throw RpcException.invalidParams(
          "A provider's name has up to 40 letters, digits, spaces, dots, hyphens and underscores.");
    }
    if (url.isEmpty()) {
      throw RpcException.invalidParams(
          "Give the endpoint's URL, such as http://localhost:11434/v1.");
    }
    if (!key.matches("[!-~]{0,4096}")) {
      throw RpcException.invalidParams(
          "The key has spaces or unusual characters, or is too long. Copy it again.");
    }
    if (timeoutSeconds < 1 || timeoutSeconds > LONGEST_TIMEOUT_SECONDS) {
      throw RpcException.invalidParams(
          "The timeout must be from 1 to " + LONGEST_TIMEOUT_SECONDS + " seconds.");
    }
  }

  /** People paste a bare host, or the whole address of a chat request. */
  private static String baseOf(String text, ProviderKind kind) {
    URI url;
    try {
      url = Target.Remote.parseUrl(text);
    } catch (ConfigException e) {
      throw RpcException.invalidParams(
          "The URL is not valid. Give one such as http://localhost:11434/v1.");
    }
    if (!url.getScheme().matches("(?i)https?")
        || url.getRawUserInfo() != null
        || url.getRawQuery() != null
        || url.getRawFragment() != null
        || text.length() > LONGEST_URL) {
      throw RpcException.invalidParams(
          "The URL must be http or https, of at most "
              + LONGEST_URL
              + " characters, with no password or query. The key has its own field.");
    }
    String version = kind == ProviderKind.GEMINI ? "/v1beta" : "/v1";
    return url.toString().replaceFirst("(/chat/completions)?/*$", "")
        + (url.getRawPath().matches("/*") ? version : "");
  }

  @Override
  public String toString() {
    return name;
  }
}
