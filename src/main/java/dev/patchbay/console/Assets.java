package dev.patchbay.console;

import dev.patchbay.io.Digests;
import dev.patchbay.io.Resources;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The stylesheets, scripts and icons in the jar. An address changes with its content. */
public final class Assets {
  private static final Map<String, String> TYPES =
      Map.of("css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "htmx.js", "/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js",
          "htmx-sse.js", "/META-INF/resources/webjars/htmx-ext-sse/2.2.2/sse.js");
  private static final Map<String, Asset> LOADED = new ConcurrentHashMap<>();

  private record Asset(String type, String text, String version) {}

  private Assets() {}

  /** Of a file in the resource folder {@code assets}. */
  public static String url(String name) {
    return "/assets/" + name + "?v=" + find(name).orElseThrow().version;
  }

  static void serve(RoutingContext context) {
    Optional<Asset> asset = find(context.pathParam("name"));
    if (asset.isEmpty()) {
      context.next();
      return;
    }
    // During an upgrade, a page of one node may name what another does not have yet.
    boolean isCurrent = ("v=" + asset.get().version).equals(context.request().query());
    new Response(200)
        .header("Cache-Control", isCurrent ? "public, max-age=31536000, immutable" : "no-store")
        .text(asset.get().type, asset.get().text)
        .send(context.request());
  }

  private static Optional<Asset> find(String name) {
    return Optional.ofNullable(LOADED.computeIfAbsent(name, Assets::load));
  }

  private static @Nullable Asset load(String name) {
    String type = TYPES.get(name.replaceFirst("^[a-z-]+\\.", ""));
    String path = LIBRARIES.getOrDefault(name, "assets/" + name);
    if (type == null || Assets.class.getResource(path) == null) {
      return null;
    }
    String text = Resources.text(Assets.class, path);
    return new Asset(type, text, Digests.sha256(text).substring(0, 12));
  }
}
