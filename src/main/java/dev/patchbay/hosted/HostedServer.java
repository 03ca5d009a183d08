package dev.patchbay.hosted;

import dev.patchbay.builtin.BuiltinServer;
import dev.patchbay.config.Appearance;
import dev.patchbay.config.Appearance.Instruction;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.config.Target.Remote;
import dev.patchbay.config.Target.Wire;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One record of the App's {@code /mcp-servers}, in which any field may be null or absent.
 *
 * @param slug unique among the account's servers, and the server's name in Patchbay
 */
record HostedServer(String slug, Fields record) {
  private static final int LONGEST_SLUG = 50;

  static List<HostedServer> allIn(Json records) {
    Map<String, HostedServer> servers = new LinkedHashMap<>();
    for (Json element : records.elements()) {
      Fields record = element.fields();
      if (element.isObject()
          && Objects.requireNonNullElse(record.text("status"), "ACTIVE")
              .equalsIgnoreCase("ACTIVE")) {
        String wanted = slugOf(record);
        String slug = wanted;
        for (int number = 1;
            servers.containsKey(slug) || slug.equals(BuiltinServer.NAME);
            number++) {
          slug = wanted + "-" + number;
        }
        servers.put(slug, new HostedServer(slug, record));
      }
    }
    return List.copyOf(servers.values());
  }

  private static String slugOf(Fields record) {
    String given = textOf(record, "slug");
    String slug =
        (given.isEmpty() ? textOf(record, "name") : given)
            .toLowerCase(Locale.ROOT)
            .replaceAll(given.isEmpty() ? "[^a-z0-9 -]" : "[^\\w-]", "")
            .replaceAll("[ -]+", "-")
            .replaceAll("^-|-$", "");
    return slug.isEmpty() ? "server" : slug.substring(0, Math.min(slug.length(), LONGEST_SLUG));
  }

  private static String textOf(Fields object, String key) {
    return Objects.requireNonNullElse(object.text(key), "");
  }

  String uuid() {
    return textOf(record, "uuid");
  }

  String title() {
    return Objects.requireNonNullElse(record.text("name"), slug);
  }

  /** Nothing in it is expanded, and nothing is trusted yet. */
  ServerConfig toConfig(boolean prefixesTools) {
    Appearance appearance =
        new Appearance(
            prefixesTools ? slug : "",
            false,
            List.of(slug + "__", uuid() + "__"),
            Appearance.EVERY_TOOL,
            List.of(),
            Map.of(),
            instructions(),
            false);
    return ServerConfig.of(slug, ServerConfig.Source.HOSTED, target(), ServerConfig.Era.AUTO)
        .with(appearance)
        .with(ServerConfig.Startup.LAZY);
  }

  private Target target() {
    try {
      return switch (textOf(record, "type").toUpperCase(Locale.ROOT)) {
        case "", "STDIO" ->
            new Target.Command(
                textOf(record, "command"),
                record.elements("args").stream().map(Json::plain).toList(),
                textMap(record.fields("env")),
                null);
        case "SSE" -> remote(Wire.SSE);
        case "STREAMABLE_HTTP" -> remote(Wire.HTTP);
        default -> throw new ConfigException("its type is none of STDIO, SSE and STREAMABLE_HTTP.");
      };
    } catch (ConfigException e) {
      return new Target.Unusable("in the plugged.in App, " + e.getMessage());
    }
  }

  /** The App refreshes OAuth tokens itself, and delivers them among the headers. */
  private Target remote(Wire wire) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Fields options = record.fields("streamableHTTPOptions");
    Stream.of(record, options.fields("requestInit"), options)
        .forEach(place -> headers.putAll(textMap(place.fields("headers"))));
    if (!textOf(record, "oauthToken").isEmpty()) {
      headers.putIfAbsent("Authorization", "Bearer " + textOf(record, "oauthToken"));
    }
    headers.replaceAll(Remote::checkHeader);
    return Remote.of(Remote.parseUrl(textOf(record, "url")), wire, headers);
  }

  private List<Instruction> instructions() {
    Json given = Objects.requireNonNullElse(record.get("customInstructions"), Literal.NULL);
    return (given.isText() ? List.of(given) : given.elements())
        .stream()
            .map(HostedServer::instruction)
            .filter(message -> !message.text().isBlank())
            .toList();
  }

  /** A prompt has no system role. */
  private static Instruction instruction(Json message) {
    String role = textOf(message.fields(), "role");
    String text =
        textIn(
            message.isObject()
                ? Objects.requireNonNullElse(message.fields().get("content"), Literal.NULL)
                : message);
    return new Instruction(
        role.equals("assistant") ? role : "user", role.equals("system") ? "System: " + text : text);
  }

  private static String textIn(Json content) {
    return content.isArray()
        ? content.elements().stream().map(HostedServer::textIn).collect(Collectors.joining("\n"))
        : Objects.requireNonNullElse(content.text(), textOf(content.fields(), "text"));
  }

  private static Map<String, String> textMap(Fields object) {
    Map<String, String> map = new LinkedHashMap<>();
    object.forEach(
        (name, value) ->
            map.compute(name, (key, earlier) -> value.equals(Literal.NULL) ? null : value.plain()));
    return map;
  }
}
