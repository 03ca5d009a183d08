package dev.patchbay.plugin;

import dev.patchbay.config.Egress;
import dev.patchbay.config.Options;
import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.config.Target;
import dev.patchbay.net.Web;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.tool.Results;
import dev.patchbay.tool.Tool;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes HTTP requests for a model, behind the address guard. */
record HttpPlugin(Web web, Egress egress) implements Plugin {
  private static final int DEFAULT_REPLY_BYTES = 5 * 1024 * 1024;
  private static final int MAX_REPLY_BYTES = 32 * 1024 * 1024;
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  @Override
  public List<Tool> tools(Setup setup) {
    return Tools.defined(
        "http.json",
        Map.of(
            "http_get", action("GET", setup.optionsOf("http_get")),
            "http_post", action("POST", setup.optionsOf("http_post"))));
  }

  private Tool.Action action(String method, Options options) {
    DomainList domains = DomainList.of(options.only("allowedDomains", "maxBuffer"));
    int maxBytes = options.integer("maxBuffer", 1, MAX_REPLY_BYTES, DEFAULT_REPLY_BYTES);
    Duration timeout = options.seconds("timeoutSeconds", DEFAULT_TIMEOUT);
    return (arguments, call) -> {
      String text = Tools.argument(arguments, "url");
      if (!text.matches("(?is)\\s*https?://.*")) {
        throw new Refusal("The URL must start with http:// or https://.");
      }
      URI url = Target.Remote.parseUrl(text);
      WebRequest request =
          WebRequest.of(method, url, egress.reach(domains.namedHosts()))
              .withCheck(domains::check)
              .withLimits(maxBytes, timeout);
      Json body = method.equals("POST") ? arguments.get("body") : null;
      request = body == null ? request : withBody(request, body);
      return report(web.send(withHeaders(request, arguments.fields("headers"))));
    };
  }

  /** Text goes as it is, and any other value as JSON. A header may name another type. */
  private static WebRequest withBody(WebRequest request, Json body) {
    String text = body.plain();
    boolean isJson = !body.isText() || text.matches("(?s)\\s*[{\\[].*");
    return request
        .withHeader("Content-Type", isJson ? "application/json" : "text/plain; charset=utf-8")
        .withBody(text.getBytes(StandardCharsets.UTF_8));
  }

  private static WebRequest withHeaders(WebRequest bare, Fields headers) {
    Map<String, Json> given = new LinkedHashMap<>();
    headers.forEach(given::put);
    WebRequest request = bare;
    for (Map.Entry<String, Json> header : given.entrySet()) {
      if (header.getKey().equalsIgnoreCase("Host")) {
        // It would reach another site behind an allowed address.
        throw new Refusal("The header 'Host' is set from the URL. Remove it.");
      }
      request = request.withHeader(header.getKey(), header.getValue().plain());
    }
    return request;
  }

  private static Fields report(WebReply reply) {

    Fields head =
        Fields.of("url", reply.url().toString())
            .with("status", reply.status())
            .with("headers", Fields.ofText(reply.headers()));
    String body = reply.text();
    Fields whole =
        body.contains("\0")
            ? head.with("binaryBytes", reply.body().length)
            : head.with("body", body);
    return Results.text(whole.toString());
  }
}
