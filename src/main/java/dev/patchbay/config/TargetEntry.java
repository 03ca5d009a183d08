package dev.patchbay.config;

import dev.patchbay.config.Target.Remote;
import dev.patchbay.config.Target.Wire;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of an entry that say where the server is. Only these take variables. */
final class TargetEntry {
  private static final Map<String, Wire> WIRES =
      Map.of(
          "http", Wire.HTTP,
          "streamable-http", Wire.HTTP,
          "sse", Wire.SSE,
          "ws", Wire.WS,
          "websocket", Wire.WS);

  private final Section entry;
  private final Path folder;

  private final List<Path> envFiles;
  private final Variables variables;
  private final List<String> warnings;

  /** Adds to {@code envFiles} the one that the entry names, and to {@code warnings}. */
  TargetEntry(
      Section entry, Path folder, Variables variables, List<Path> envFiles, List<String> warnings) {
    this.entry = entry;
    this.folder = folder;
    this.envFiles = envFiles;
    this.variables = variables;
    this.warnings = warnings;
  }

  Target read() {
    String command = nonBlank("command");
    String url = nonBlank("url");
    if (command != null && url != null) {
      throw entry.error("url", "it has both \"command\" and \"url\". Keep one of them.");
    }
    if (url != null) {
      return remote(url);
    }
    if (command == null) {
      throw entry.missing(
          "it has neither \"command\" nor \"url\". Add \"command\" to start a program,"
              + " or \"url\" for a remote server.");
    }
    if (isPerUser()) {
      throw entry.error(
          "credentials",
          "only a remote server can have credentials for each user. For a process of its own, use \"isolation\".");
    }
    return command(command);
  }

  private Target command(String line) {
    entry.choice("type", Map.of("stdio", true), true);
    List<String> args = entry.texts("args");
    Map<String, String> ownEnv = entry.textMap("env");
    Path cwd = path("cwd");
    Map<String, String> env = borrowedEnv();
    env.putAll(available("env", () -> variables.expand("env", ownEnv)));
    List<String> words = variables.verbatim ? List.of(line) : words(line, cwd, env);
    while (words.size() > 1 && words.get(0).matches("(?s)\\w+=.*")) {
      String[] assignment = words.remove(0).split("=", 2);
      env.put(assignment[0], expand("command", assignment[1]));
    }
    String program = available("command", () -> variables.expandPath("command", words.get(0)));
    List<String> allArgs =
        Stream.concat(
                words.stream().skip(1).map(word -> expand("command", word)),
                args.stream().map(arg -> expand("args", arg)))
            .toList();
    requireVariables();
    return new Target.Command(program, allArgs, env, cwd);
  }

  /** Splits before it expands, so that a variable's value is always one word. */
  private List<String> words(String line, @Nullable Path cwd, Map<String, String> env) {
    if (line.replaceAll("\\$\\{[^}]*+}", "").matches("[^\\s\"]*+")
        || exists(available("command", () -> variables.expandPath("command", line)), cwd, env)) {
      return List.of(line);
    }
    List<String> words = entry.checked("command", () -> Words.split(line));
    if (Stream.of("&&", "||", "|").anyMatch(words::contains)) {
      throw entry.error(
          "command",
          "\"command\" chains programs, which takes a shell. Write \"command\": \"sh\", and put"
              + " \"-c\" and the line in \"args\".");
    }
    return new ArrayList<>(words);
  }

  private boolean exists(String program, @Nullable Path cwd, Map<String, String> env) {
    String path = env.getOrDefault("PATH", variables.environment.getOrDefault("PATH", ""));
    return Stream.concat(
            Stream.of(new File(program), new File(cwd == null ? "." : cwd.toString(), program)),
            Stream.of(path.split(File.pathSeparator, -1)).map(bin -> new File(bin, program)))
        .flatMap(file -> Stream.of("", ".exe", ".cmd").map(ending -> new File(file + ending)))
        .anyMatch(File::isFile);
  }

  private Map<String, String> borrowedEnv() {
    Map<String, String> env = new LinkedHashMap<>();
    for (String name : entry.texts("passEnv")) {
      env.computeIfAbsent(name, variables.environment::get);
    }
    Path file = path("envFile");
    if (file != null && !variables.verbatim) {
      requireVariables();
      envFiles.add(file);
      EnvFile read =
          available("envFile", () -> EnvFile.parse(file.toString(), TextFile.read(file)));
      if (!read.problems().isEmpty()) {
        throw new Unavailable(entry.remark("envFile", read.problems().get(0)));
      }
      env.putAll(read.values());
    }
    return env;
  }

  private Target remote(String template) {
    Wire wire = entry.choice("type", WIRES, Wire.AUTO);
    Map<String, String> ownHeaders = entry.textMap("headers");
    String text = expand("url", template);
    Map<String, String> headers =
        available("headers", () -> variables.expand("headers", ownHeaders));
    requireVariables();
    URI url = entry.checked("url", () -> Remote.parseUrl(text));
    headers.replaceAll(
        (name, value) -> entry.checked("headers", () -> Remote.checkHeader(name, value)));
    Remote remote = Remote.of(url, wire, headers).with(signIn());
    if (remote.signIn().perUser() && remote.hasOwnAuthorization()) {
      throw entry.error(
          "credentials",
          "each user is to have credentials of their own, but it has an Authorization for all. Remove one of the two.");
    }
    return remote;
  }

  /** Some clients write {@code "oauth": false}, or have a name there. */
  private SignIn signIn() {
    Section oauth =
        entry.value("oauth").isObject()
            ? entry.section("oauth")
            : entry.withNode(Node.emptyObject(entry.node().place()));
    SignIn signIn =
        SignIn.read(
            isPerUser(),
            oauth,
            text -> {
              String expanded = expand("oauth", text);
              requireVariables();
              return expanded;
            });
    warnings.addAll(oauth.ignoredKeys());
    return signIn;
  }

  private boolean isPerUser() {
    return entry.choice("credentials", Map.of("workspace", false, "user", true), false);
  }

  private @Nullable String nonBlank(String key) {
    String text = entry.text(key);
    return text == null || text.isBlank() ? null : text;
  }

  private @Nullable Path path(String key) {
    String text = nonBlank(key);
    return text == null
        ? null
        : entry.path(key, folder, available(key, () -> variables.expandPath(key, text)));
  }

  private String expand(String key, String text) {
    return available(key, () -> variables.expand(key, text));
  }

  /** What fails outside the entry, such as a file that it names, is no mistake of the entry's. */
  private <T> T available(String key, Supplier<T> lookUp) {
    try {
      return lookUp.get();
    } catch (ConfigException e) {
      throw new Unavailable(entry.remark(key, String.valueOf(e.getMessage())));
    }
  }

  private void requireVariables() {
    if (!variables.unset.isEmpty()) {
      String key = variables.unset.values().iterator().next();
      throw new Unavailable(entry.remark(key, variables.unsetProblem()));
    }
  }
}
