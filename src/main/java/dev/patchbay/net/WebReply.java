package dev.patchbay.net;

import io.netty.handler.codec.http.HttpUtil;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * A whole HTTP response.
 *
 * @param url where it came from, after redirects
 * @param headers by lower-case name
 */
@SuppressWarnings("ArrayRecordComponent")
public record WebReply(URI url, int status, Map<String, String> headers, byte[] body) {
  public boolean isOk() {
    return status / 100 == 2;
  }

  /** The body in the charset that its type names, or in UTF-8. */
  public String text() {
    String type = headers.getOrDefault("content-type", "").replace("\"", "");
    return new String(body, HttpUtil.getCharset(type, StandardCharsets.UTF_8));
  }
}
