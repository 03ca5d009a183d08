package dev.patchbay.config;

import dev.patchbay.config.ServerConfig.Era;
import dev.patchbay.config.ServerConfig.Timeouts;
import dev.patchbay.config.Target.Remote;
import dev.patchbay.config.Target.Wire;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads one entry of {@code mcpServers}. */
public final class ServerEntry {
  private static final Map<String, Wire> WIRES =
      Map.of(
          "http", Wire.HTTP,
          "streamable-http", Wire.HTTP,
          "streamableHttp", Wire.HTTP,
          "sse", Wire.SSE,
          "ws", Wire.WS,
          "websocket", Wire.WS);
  private static final Map<String, Era> ERAS =
      Map.of("auto", Era.AUTO, "legacy", Era.LEGACY, "modern", Era.MODERN);
  private static final Map<String, Boolean> ISOLATIONS = Map.of("shared", false, "session", true);

  private final Section entry;
  private final Path folder;
  private final Variables variables;

  ServerEntry(Section entry, Path folder, Map<String, String> environment) {
    this.entry = entry;
    this.folder = folder;
    this.variables = new Variables(environment);
  }

  /**
   * Reads an entry that the operator wrote, from JSON text. One with a mistake or an unset variable
   * gets a {@link Target.Unusable}.
   *
   * @param startup for an entry that says nothing of it; {@code DISABLED} holds whatever it says
   * @param place where the entry is kept, for messages
   * @param folder what its paths are relative to
   */
  public static ServerConfig parse(
      String json,
      String name,
      ServerConfig.Source source,
      ServerConfig.Startup startup,
      String place,
      Path folder,
      Map<String, String> environment) {
    try {
      Node node = Node.parse(place, json.getBytes(StandardCharsets.UTF_8));
      return new ServerEntry(new Section(node, "server '" + name + "'"), folder, environment)
          .read(name, source, startup);
    } catch (ConfigException e) {
      Target target = new Target.Unusable(String.valueOf(e.getMessage()));
      return ServerConfig.of(name, source, target, Era.AUTO).with(startup);
    }
  }

  ServerConfig read(String name, ServerConfig.Source source, ServerConfig.Startup startup) {
    Target target = target();
    return new ServerConfig(
        name,
        source,
        target,
        entry.choice("era", ERAS, Era.AUTO),
        appearance(name),
        timeouts(),
        startup,
        entry.choice("isolation", ISOLATIONS, false),
        Secrets.of(target, variables.values));
  }

  private Appearance appearance(String name) {
    String instructions = Objects.requireNonNullElse(entry.text("instructions"), "");
    return new Appearance(
        Objects.requireNonNullElse(entry.text("prefix"), name),
        true,
        List.of(),
        Appearance.EVERY_TOOL,
        entry.texts("hide"),
        Map.of(),
        instructions.isBlank()
            ? List.of()
            : List.of(new Appearance.Instruction("user", instructions)),
        false);
  }

  private Target target() {
    String program = entry.text("command");
    String url = entry.text("url");
    if (program != null && url != null) {
      throw entry.error("url", "it has both \"command\" and \"url\". Keep one of them.");
    }
    if (url != null) {
      return remote(url);
    }
    if (program == null || program.isBlank()) {
      throw entry.error(
          "command",
          "it has neither \"command\" nor \"url\". Add \"command\" to start a program,"
              + " or \"url\" for a remote server.");
    }
    return command(program);
  }

  private Target command(String program) {
    entry.choice("type", Map.of("stdio", true), true);
    String cwd = entry.text("cwd");
    List<String> args = entry.texts("args");
    Target command =
        new Target.Command(
            variables.expand("command", program),
            args.stream().map(arg -> variables.expand("args", arg)).toList(),
            variables.expand("env", entry.textMap("env")),
            cwd == null ? null : entry.path("cwd", folder, variables.expand("cwd", cwd)));
    return variables.unset.isEmpty() ? command : unusable();
  }

  private Target remote(String template) {
    Wire wire = entry.choice("type", WIRES, Wire.AUTO);
    String text = variables.expand("url", template);
    Map<String, String> headers = variables.expand("headers", entry.textMap("headers"));
    if (!variables.unset.isEmpty()) {
      return unusable();
    }
    URI url = entry.checked("url", () -> Remote.parseUrl(text));
    headers.replaceAll(
        (name, value) -> entry.checked("headers", () -> Remote.checkHeader(name, value)));
    return Remote.of(url, wire, headers);
  }

  private Target unusable() {
    String key = variables.unset.values().iterator().next();
    return new Target.Unusable(entry.remark(key, variables.unsetProblem()));
  }

  private Timeouts timeouts() {
    Timeouts given =
        Timeouts.DEFAULT.withQuiet(entry.seconds("timeoutSeconds", Timeouts.DEFAULT.quiet()));
    return new Timeouts(
        entry.seconds("startTimeoutSeconds", given.start()),
        given.quiet(),
        entry.seconds("maxTimeoutSeconds", given.ceiling()));
  }
}
