package dev.patchbay.upstream;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Message;
import io.vertx.core.MultiMap;
import java.util.regex.Pattern;

/**
 * Repeats a request's trace context as HTTP headers, for the proxies and frameworks that read only
 * those.
 */
final class TraceHeaders {
  private static final Pattern FIT_FOR_A_HEADER = Pattern.compile("[!-~][ -~]{0,511}");

  private TraceHeaders() {}

  static void write(Message request, MultiMap headers) {
    if (copy("traceparent", request.meta(), headers)) {
      copy("tracestate", request.meta(), headers);
    }
  }

  private static boolean copy(String name, Fields meta, MultiMap headers) {
    String value = meta.text(name);
    boolean fit = value != null && FIT_FOR_A_HEADER.matcher(value).matches();
    if (fit) {
      headers.set(name, value);
    }
    return fit;
  }
}
