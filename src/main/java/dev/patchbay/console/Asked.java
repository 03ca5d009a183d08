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
import java.util.Objects;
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
                .collect(
                    Collectors.toMap(Cookie::getName, Cookie::getValue, (first, other) -> first)),
            parameters,
            new byte[0])
        .plus(Objects.toString(request.query(), ""), new byte[0]);
  }

  Asked withBody(byte[] bytes) {
    return plus(
        method.equals(HttpMethod.POST) ? new String(bytes, StandardCharsets.UTF_8) : "", bytes);
  }

  private Asked plus(String form, byte[] bytes) {
    Map<String, List<String>> all = new LinkedHashMap<>(parameters);
    try {
      new QueryStringDecoder(form, StandardCharsets.UTF_8, false, MOST_PARAMETERS, true)
          .parameters()
          .forEach(all::putIfAbsent);
    } catch (IllegalArgumentException malformed) {
      throw new Problem(400, "The request's parameters are malformed.");
    }
    return new Asked(method, uri, baseUrl, headers, cookies, all, bytes);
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
