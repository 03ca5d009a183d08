package dev.patchbay.config;

import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates an entry of Master MCP Server's {@code servers}. Patchbay's own keys pass through. */
record MasterEntry(Path folder, Map<String, String> environment) implements Entry.Translation {
  private enum Type {
    LOCAL,
    NPM,
    PYPI,
    DOCKER,
    GIT
  }

  private static final Map<String, Type> TYPES =
      Map.of(
          "local", Type.LOCAL,
          "npm", Type.NPM,
          "pypi", Type.PYPI,
          "docker", Type.DOCKER,
          "git", Type.GIT);

  private enum Strategy {
    NONE,
    PASS_ON,
    SIGN_IN
  }

  private static final Map<String, Strategy> STRATEGIES =
      Map.of(
          "bypass_auth",
          Strategy.NONE,
          "master_oauth",
          Strategy.PASS_ON,
          "proxy_oauth",
          Strategy.SIGN_IN,
          "delegate_oauth",
          Strategy.SIGN_IN);

  /** The keys of {@code auth_config}, and what {@code oauth} calls them. */
  private static final Map<String, String> OAUTH_KEYS =
      Map.of(
          "client_id",
          "clientId",
          "client_secret",
          "clientSecret",
          "authorization_endpoint",
          "authorizationUrl",
          "token_endpoint",
          "tokenUrl",
          "scopes",
          "scopes");

  private static final Map<String, Map<String, String>> PROVIDERS =
      Map.of(
          "github",
              Map.of(
                  "authorizationUrl",
                  "https://github.com/login/oauth/authorize",
                  "tokenUrl",
                  "https://github.com/login/oauth/access_token"),
          "google",
              Map.of(
                  "authorizationUrl",
                  "https://accounts.google.com/o/oauth2/v2/auth",
                  "tokenUrl",
                  "https://oauth2.googleapis.com/token"));

  @Override
  public Node apply(Section written, List<String> warnings) {
    Section server = written.withNode(written.node().mapTexts(MasterFile::reference));
    Section config = server.section("config");
    Node id = server.value("id");
    Strategy strategy = server.choice("auth_strategy", STRATEGIES, Strategy.NONE);
    Node target = target(server, config);
    if (id.text().isEmpty()) {
      throw server.missing("it has no \"id\". Give it one.");
    }
    if (strategy == Strategy.PASS_ON) {
      throw new Unavailable(
          server.remark(
              "auth_strategy",
              "it uses master_oauth, which passes a client's token on, and the MCP specification forbids that. Use proxy_oauth and 'patchbay login', or bypass_auth with a token of the server's own, as \"headers\": {\"Authorization\": \"Bearer ${TOKEN}\"}."));
    }
    Map<String, String> typos = server.typos();
    warnings.addAll(typos.values());
    warnings.addAll(config.typos().values());
    Node entry =
        strategy == Strategy.SIGN_IN && !target.at("url").isAbsent()
            ? target
                .with("credentials", id.asText("user"))
                .with("oauth", oauth(server.value("auth_config")))
            : target;
    for (String key : server.unreadKeys()) {
      if (!typos.containsKey(key) && !key.matches("branch|auth_config|name|description")) {
        entry = entry.plus(key, server.node().at(key));
      }
    }
    return entry.plus("aliases", id.asTexts(List.of(id.text() + ".")));
  }

  private static Node oauth(Node given) {
    Map<String, Node> oauth = new LinkedHashMap<>();
    PROVIDERS
        .getOrDefault(given.at("provider").text(), Map.of())
        .forEach((key, url) -> oauth.put(key, given.asText(url)));
    OAUTH_KEYS.forEach(
        (theirs, ours) ->
            oauth.compute(
                ours, (key, preset) -> given.at(theirs).isAbsent() ? preset : given.at(theirs)));
    return Node.object(given.place(), oauth);
  }

  /** As in Master, an address decides. Only without one is a package started. */
  private Node target(Section server, Section config) {
    Type type = server.choice("type", TYPES, Type.LOCAL);
    String url = Objects.requireNonNullElse(server.text("url"), "");
    String name = server.value("package").text();
    String version = server.value("version").text();
    String port = config.value("port").text();
    List<String> args = config.texts("args");
    Node env = config.section("environment").node();

    String address = peek(url);
    Node entry = Node.emptyObject(server.node().place());
    if (address.startsWith("file://")) {
      return command(entry, List.of("node", script(address)), args, env);
    }
    String urlWithThatPort = "https?://[^/]*:" + Pattern.quote(peek(port)) + "(/.*)?";
    if (!port.isEmpty() && !address.matches(urlWithThatPort)) {
      return entry.with("url", config.value("port").asText("http://localhost:" + port + "/mcp"));
    }
    if (type == Type.GIT && port.isEmpty()) {
      throw new Unavailable(
          server.remark(
              "type",
              "Patchbay does not clone and build repositories. Do that yourself, then write"
                  + " \"type\": \"local\" and a file:// \"url\" of the script."));
    }
    if (!url.isEmpty() && (name.isEmpty() || address.matches("(?i)https?://.*"))) {
      return entry.with("url", server.value("url"));
    }
    if (type == Type.LOCAL || name.isEmpty()) {
      throw server.missing(
          "it has no address. Add a file:// or http:// \"url\", or a \"package\" whose \"type\" is"
              + " npm, pypi or docker.");
    }
    return command(entry, launcher(type, name, version, env), args, env);
  }

  /** The text's value if it has one, for telling what kind of address it is. */
  private String peek(String text) {
    try {
      Variables variables = new Variables(environment, folder);
      String value = variables.expand("url", text);
      return variables.unset.isEmpty() ? value : text;
    } catch (ConfigException e) {
      // The entry's reader expands it again, and reports this with its place.
      return text;
    }
  }

  private static Node command(Node entry, List<String> start, List<String> args, Node env) {
    return entry
        .with("command", entry.asText(start.get(0)))
        .with("args", entry.asTexts(Stream.concat(start.stream().skip(1), args.stream()).toList()))
        .with("env", env);
  }

  /** Docker is told only the names of the variables, so that no process list shows their values. */
  private static List<String> launcher(Type type, String name, String version, Node env) {
    if (type == Type.DOCKER) {
      List<String> line = new ArrayList<>(List.of("docker", "run", "-i", "--rm"));
      env.members().keySet().forEach(variable -> line.addAll(List.of("-e", variable)));
      line.add(
          version.isEmpty() ? name : name + (version.startsWith("sha256:") ? "@" : ":") + version);
      return line;
    }
    boolean isRange = type == Type.PYPI && version.matches("[=<>~!].*");
    String release = version.isEmpty() || isRange ? name + version : name + "@" + version;
    return type == Type.NPM ? List.of("npx", "-y", release) : List.of("uvx", release);
  }

  /** Master takes all after "file://" as a path from the working directory. */
  private String script(String url) {
    String path = url.replaceFirst("^file://(localhost(?=/)|/(?=[A-Za-z]:))?", "");
    return Stream.of(path, percentDecoded(path))
        .flatMap(name -> Stream.of(new File(name), new File(folder.toFile(), name)))
        .filter(File::exists)
        .findFirst()
        .orElse(new File(path))
        .getAbsolutePath();
  }

  private static String percentDecoded(String path) {
    try {
      return new URI(path).getSchemeSpecificPart();
    } catch (URISyntaxException e) {
      return path;
    }
  }
}
