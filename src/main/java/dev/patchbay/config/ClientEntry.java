package dev.patchbay.config;

import static java.util.Map.entry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Translates the entries of MCP clients' own files. A spelling that can mean only one thing holds
 * in any file, so only the rest depends on the client.
 *
 * @param inProject whether the entry is a project's, and so runs in its folder
 */
record ClientEntry(Client client, boolean inProject) implements Entry.Translation {
  enum Client {
    CLAUDE_CODE,
    GEMINI,
    VS_CODE,
    ANY
  }

  /** Objects whose keys belong in the entry itself: Cline's, Zed's and Continue's. */
  private static final List<String> NESTS = List.of("transport", "command", "requestOptions");

  private static final Map<String, String> KEYS =
      Map.ofEntries(
          entry("cmd", "command"),
          entry("envs", "env"),
          entry("env_vars", "passEnv"),
          entry("serverUrl", "url"),
          entry("httpUrl", "url"),
          entry("uri", "url"),
          entry("http_headers", "headers"),
          entry("transport", "type"),
          entry("transportType", "type"),
          entry("includeTools", "only"),
          entry("enabled_tools", "only"),
          entry("excludeTools", "hide"),
          entry("disabledTools", "hide"),
          entry("disabled_tools", "hide"),
          entry("tool_timeout_sec", "timeoutSeconds"),
          entry("startup_timeout_sec", "startTimeoutSeconds"));

  private static final Map<String, String> TYPES =
      Map.of("streamableHttp", "http", "streamable_http", "http", "local", "stdio");

  /** What clients keep in an entry for their own use. */
  private static final Set<String> UNRELATED =
      Set.of(
          ("name description display_name icon autoApprove alwaysAllow trust gallery version dev"
                  + " source settings bundled watchPaths metadata faviconUrl")
              .split(" "));

  private static final Pattern CONTINUE_VARIABLE =
      Pattern.compile("\\$\\{\\{\\s*+(?:secrets|inputs)\\.(\\w++)\\s*+}}");
  private static final Pattern BARE_VARIABLE = Pattern.compile("\\$([A-Z_][A-Z0-9_]*+)\\b");

  /** Cline and Roo Code allow an hour at most, so a larger number is in milliseconds. */
  private static final double MOST_SECONDS = 3600;

  @Override
  public Node apply(Section written, List<String> warnings) {
    Node entry = variables(namedVariables(timeouts(toolLists(type(respelled(written.node()))))));
    if (inProject && entry.at("url").isAbsent()) {
      entry = entry.plus("cwd", entry.asText("."));
    }
    return withoutUnrelated(entry);
  }

  private static Node respelled(Node written) {
    Node flat = written;
    for (String nest : NESTS) {
      if (written.at(nest).isObject()) {
        flat = flat.without(nest);
        for (Map.Entry<String, Node> member : written.at(nest).members().entrySet()) {
          String key = member.getKey().equals("path") ? nest : member.getKey();
          flat = flat.plus(key, member.getValue());
        }
      }
    }
    Node entry = flat;
    for (String key : flat.members().keySet()) {
      if (KEYS.containsKey(key)) {
        entry = entry.without(key).plus(KEYS.get(key), flat.at(key));
      }
    }
    return entry;
  }

  /** VS Code's "http" falls back to SSE, as Patchbay does when no type is given. */
  private Node type(Node entry) {
    Node type = entry.at("type");
    return client == Client.VS_CODE && type.text().equals("http")
        ? entry.without("type")
        : entry.without("type").plus("type", type.mapTexts(t -> TYPES.getOrDefault(t, t)));
  }

  /** To Goose, an empty list means every tool. */
  private static Node toolLists(Node written) {
    Node entry = written.without("available_tools");
    if (!written.at("available_tools").elements().isEmpty()) {
      entry = entry.plus("only", written.at("available_tools"));
    }
    Node tools = entry.at("tools");
    return tools.isList() ? entry.without("tools").plus("only", tools) : entry;
  }

  private Node timeouts(Node entry) {
    Node timeout = entry.at("timeout");
    boolean inMillis =
        (client == Client.GEMINI || client == Client.CLAUDE_CODE)
            ? timeout.number() >= 1000
            : timeout.number() > MOST_SECONDS;
    return entry
        .without("timeout", "startup_timeout_ms", "connectionTimeout")
        .plus("timeoutSeconds", inMillis ? seconds(timeout) : timeout)
        .plus("startTimeoutSeconds", seconds(entry.at("startup_timeout_ms")))
        .plus("startTimeoutSeconds", seconds(entry.at("connectionTimeout")));
  }

  private static Node seconds(Node millis) {
    return millis.number() > 0 ? millis.asText(Double.toString(millis.number() / 1000)) : millis;
  }

  /** Codex and Goose name variables where others write references. */
  private static Node namedVariables(Node written) {
    Map<String, Node> env = new LinkedHashMap<>();
    written.at("env_keys").elements().forEach(name -> env.put(name.text(), references(name)));
    Node entry =
        written
            .without("env_keys", "env_http_headers", "bearer_token_env_var")
            .plus("headers", references(written.at("env_http_headers")));
    if (!env.isEmpty()) {
      entry = entry.plus("env", Node.object(written.place(), env));
    }
    Node token = references(written.at("bearer_token_env_var")).mapTexts("Bearer "::concat);
    if (!token.isAbsent()) {
      entry = entry.plus("headers", Node.object(token.place(), Map.of("Authorization", token)));
    }
    Node passed = entry.at("passEnv");
    List<Node> names =
        passed.elements().stream().map(n -> n.isObject() ? n.at("name") : n).toList();
    return passed.isList() ? entry.with("passEnv", passed.asList(names)) : entry;
  }

  private static Node references(Node names) {
    return names.mapTexts(name -> "${" + name + "}");
  }

  /** Outside Gemini CLI's files a "$" may well be part of a password, or be meant for a shell. */
  private Node variables(Node written) {
    if (written.at("verbatim").isTrue()) {
      return written;
    }
    Node entry = written;
    for (String key : List.of("command", "args", "cwd", "url", "env", "headers")) {
      boolean named = key.equals("env") || key.equals("headers");
      Node value =
          written
              .at(key)
              .mapTexts(text -> CONTINUE_VARIABLE.matcher(text).replaceAll("\\${$1}"))
              .mapTexts(
                  text ->
                      client == Client.GEMINI || (named && text.matches("(Bearer )?\\$\\w+"))
                          ? BARE_VARIABLE.matcher(text).replaceAll("\\${$1}")
                          : text);
      entry = value.isAbsent() ? entry : entry.with(key, value);
    }
    return entry;
  }

  /** Clients leave an "env" on remote servers, and people write comments as keys. */
  private static Node withoutUnrelated(Node entry) {
    Map<String, Node> kept = new LinkedHashMap<>(entry.members());
    kept.keySet().removeIf(key -> UNRELATED.contains(key) || key.matches("[_$#/].*"));
    if (!entry.at("url").text().isBlank()) {
      kept.remove("env");
    }
    return Node.object(entry.place(), kept);
  }
}
