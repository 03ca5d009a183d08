package dev.patchbay.console;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A request as it came, which any thread may read.
 *
 * @param baseUrl Patchbay's own, with no slash at its end
 * @param parameters of the path, the query and a form
 */
@SuppressWarnings("ArrayRecordComponent")
record Asked(
    HttpMethod method,
    String uri,
    String baseUrl,
    MultiMap headers,
    Map<String, String> cookies,
    Map<String, List<String>> parameters,
    byte[] body) {
  private static final int MOST_PARAMETERS = 10_000;

  static Asked of(RoutingContext context, String baseUrl) {
    HttpServerRequest request = context.request();
    Map<String, List<String>> parameters = new HashMap<>();
    context.pathParams().forEach((name, value) -> parameters.put(name, List.of(value)));
    return new Asked(
        request.method(),
        request.uri(),
        baseUrl,
        request.headers(),
        request.cookies().stream()
            .collect(Collectors.toMap(Cookie::getName, Cookie::getValue, (first, other) -> first)),
        parameters,
        new byte[0]);
  }

  /** Decodes the query and a form too. Of one name, the path's counts before the query's. */
  Asked withBody(byte[] bytes) {
    Map<String, List<String>> all = new LinkedHashMap<>(parameters);
    decode(uri, true).forEach(all::putIfAbsent);
    if (method.equals(HttpMethod.POST)) {
      decode(new String(bytes, StandardCharsets.UTF_8), false).forEach(all::putIfAbsent);
    }
    return new Asked(method, uri, baseUrl, headers, cookies, all, bytes);
  }

  private static Map<String, List<String>> decode(String text, boolean hasPath) {
    try {
      return new QueryStringDecoder(text, StandardCharsets.UTF_8, hasPath, MOST_PARAMETERS, true)
          .parameters();
    } catch (IllegalArgumentException malformed) {
      throw new Problem(400, "The request's parameters are malformed.");
    }
  }

  boolean onlyReads() {
    return method.equals(HttpMethod.GET) || method.equals(HttpMethod.HEAD);
  }

  /** Whether the console's script made it, and will show the answer itself. */
  boolean isByScript() {
    return headers.contains("HX-Request");
  }

  boolean isSecure() {
    return baseUrl.startsWith("https:");
  }
}
