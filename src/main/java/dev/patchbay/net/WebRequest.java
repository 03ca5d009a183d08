package dev.patchbay.net;

import dev.patchbay.config.Reach;
import dev.patchbay.config.Target;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An ordinary HTTP request, for {@link Web}.
 *
 * @param check sees the URL and that of every redirect, and throws to refuse one
 */
@SuppressWarnings("ArrayRecordComponent")
public record WebRequest(
    String method,
    URI url,
    Map<String, String> headers,
    byte[] body,
    Reach reach,
    Consumer<URI> check,
    int maxReplyBytes,
    Duration timeout) {
  private static final int DEFAULT_MAX_REPLY_BYTES = 32 * 1024 * 1024;

  public static WebRequest of(String method, URI url, Reach reach) {
    return new WebRequest(
        method,
        url,
        Map.of(),
        new byte[0],
        reach,
        any -> {},
        DEFAULT_MAX_REPLY_BYTES,
        Duration.ofSeconds(30));
  }

  /** The text as one segment of a path, or one value of a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }

  public WebRequest withHeader(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(headers);
    more.put(name, Target.Remote.checkHeader(name, value));
    return new WebRequest(method, url, more, body, reach, check, maxReplyBytes, timeout);
  }

  public WebRequest withBody(byte[] bytes) {
    return new WebRequest(method, url, headers, bytes, reach, check, maxReplyBytes, timeout);
  }

  public WebRequest withCheck(Consumer<URI> eachUrl) {
    return new WebRequest(method, url, headers, body, reach, eachUrl, maxReplyBytes, timeout);
  }

  public WebRequest withLimits(int replyBytes, Duration time) {
    return new WebRequest(method, url, headers, body, reach, check, replyBytes, time);
  }

  WebRequest repeatedAt(URI next) {
    return new WebRequest(method, next, headers, body, reach, check, maxReplyBytes, timeout);
  }

  WebRequest asGetAt(URI next, Map<String, String> keptHeaders) {
    Map<String, String> bodiless = new LinkedHashMap<>(keptHeaders);
    bodiless.keySet().removeIf(name -> name.matches("(?i)content-.*"));
    return new WebRequest("GET", next, bodiless, new byte[0], reach, check, maxReplyBytes, timeout);
  }
}
