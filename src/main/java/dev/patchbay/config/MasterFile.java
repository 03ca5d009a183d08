package dev.patchbay.config;

import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The top level of a Master MCP Server config, and the variables that override it. */
final class MasterFile {
  private static final String SERVERS = "MASTER_SERVERS";
  private static final String SERVERS_YAML = "MASTER_SERVERS_YAML";
  private static final String PORT = "MASTER_HOSTING_PORT";
  private static final String DEFAULT_PORT = "3000";

  private MasterFile() {}

  /** VS Code has "servers" too, but as an object. */
  static boolean is(Node root) {
    return root.at("servers").isList();
  }

  /** A client's file with a "servers" of its own is left as it is. */
  static Node withOverrides(Node written, Map<String, String> environment) {
    Node root = written;
    String variable = environment.getOrDefault(SERVERS, "").isBlank() ? SERVERS_YAML : SERVERS;
    String servers = environment.getOrDefault(variable, "");
    if (!servers.isBlank() && !root.at("servers").isObject()) {
      Syntax syntax = variable.equals(SERVERS) ? new JsonSyntax() : new YamlSyntax();
      root = root.with("servers", syntax.parse(variable, servers.getBytes(StandardCharsets.UTF_8)));
      if (!is(root)) {
        throw root.at("servers").error("this is not a list. Write [{\"id\": \"name\", ...}].");
      }
    }
    return is(root) ? withPort(root, environment) : root;
  }

  private static Node withPort(Node root, Map<String, String> environment) {
    String override = environment.getOrDefault(PORT, "");
    if (!override.isBlank()) {
      Node port = Node.emptyObject(PORT).asText(override);
      return root.with("hosting", Node.object(PORT, Map.of("port", port(port, environment))));
    }
    Node hosting = root.at("hosting");
    return hosting.isObject()
        ? root.with("hosting", hosting.with("port", port(hosting.at("port"), environment)))
        : root;
  }

  private static Node port(Node written, Map<String, String> environment) {
    String text = new Variables(environment).expand("port", reference(written.text())).strip();
    return written.asText(text.isEmpty() ? DEFAULT_PORT : text);
  }

  /** A text that is wholly {@code env:NAME} or {@code enc:gcm:DATA}, as Patchbay writes it. */
  static String reference(String text) {
    return text.matches("env:[A-Za-z_]\\w*|enc:gcm:[^}]+") ? "${" + text + "}" : text;
  }
}
