package dev.patchbay.config;

import dev.patchbay.config.PluginConfig.Kind;
import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.config.ServerConfig.Era;
import dev.patchbay.config.ServerConfig.Source;
import dev.patchbay.config.ServerConfig.Startup;
import dev.patchbay.config.ServerConfig.Timeouts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads one entry of {@code plugins}. A mistake in it makes only that plugin unusable. */
final class PluginEntry {
  private static final Set<String> BUILT_IN = Set.of("utils", "filesystem", "shell", "http");

  /** The keys that are not defaults for the plugin's tools. */
  private static final List<String> OWN_KEYS =
      List.of("name", "type", "module", "enabled", "disabled", "required", "env", "tools");

  private static final Set<String> PATH_KEYS = Set.of("module", "allowedPaths");

  /** Other text, such as "Hello ${name}", is a plugin's own template. */
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(env:|file:|userHome}|workspaceFolder}|[A-Z_][A-Z\\d_]*[:}])");

  private final Node written;
  private final String name;
  private final String title;
  private final Path folder;
  private final Variables variables;
  private final List<String> mayBeSecret = new ArrayList<>();

  PluginEntry(Node written, int position, Path folder, Map<String, String> environment) {
    Node named = written.members().getOrDefault("name", written.members().get("module"));
    this.written = written;
    this.name = named == null ? "#" + position : named.text();
    this.title = "plugin '" + name + "'";
    this.folder = folder;
    this.variables = new Variables(environment, folder);
  }

  /** Empty if the plugin is disabled. */
  Optional<ServerConfig> read(List<String> warnings) {
    Startup startup = Startup.EAGER;
    try {
      Section entry = new Section(written, title);
      if (!isEnabled(entry)) {
        return Optional.empty();
      }
      startup = entry.flag("required", false) ? Startup.REQUIRED : startup;
      Setup setup = setup(entry.checked("name", () -> expanded(written)));
      if (entry.get("tools") == null) {
        warnings.add(entry.remark("tools", "it offers nothing. List its tools in \"tools\"."));
      }
      return Optional.of(server(setup, entry).with(startup));
    } catch (ConfigException e) {
      Target unusable = new Target.Unusable(String.valueOf(e.getMessage()));
      return Optional.of(ServerConfig.of(name, Source.PLUGIN, unusable, Era.MODERN).with(startup));
    }
  }

  private ServerConfig server(Setup setup, Section entry) {
    mayBeSecret.addAll(variables.values);
    return new ServerConfig(
        name,
        Source.PLUGIN,
        setup,
        Era.MODERN,
        Appearance.prefixed(""),
        Timeouts.DEFAULT.withQuiet(entry.seconds("timeoutSeconds", Timeouts.DEFAULT.quiet())),
        Startup.EAGER,
        false,
        null,
        Secrets.of(new Target.Command("", List.of(), setup.env(), null), mayBeSecret));
  }

  /** A misspelt "enabled" would leave on what the operator meant to turn off. */
  private static boolean isEnabled(Section entry) {
    for (String key : entry.keys()) {
      if (!key.equals("enabled") && key.matches("(?i)en[able]{3,6}d?")) {
        throw entry.error(key, "\"" + key + "\" is unknown. Did you mean \"enabled\"?");
      }
    }
    return entry.flag("enabled", true) && !entry.flag("disabled", false);
  }

  private Setup setup(Node plugin) {
    Section entry = new Section(plugin, title);
    if (!variables.unset.isEmpty()) {
      throw entry.error("name", variables.unsetProblem());
    }
    if (entry.text("module") == null && entry.text("name") == null) {
      throw entry.error("module", "it has no \"module\". Name a built-in plugin or a file.");
    }
    boolean external = entry.choice("type", Map.of("builtin", false, "external", true), false);
    String module = Objects.requireNonNullElse(entry.text("module"), name);
    String file = module.matches(".*\\.([mc]?[jt]s|jar)") ? module : module + ".js";
    Kind kind = file.endsWith(".jar") ? Kind.JAR : Kind.SCRIPT;
    return new Setup(
        name,
        !external && BUILT_IN.contains(module.replaceFirst("\\.js$", "")) ? Kind.BUILT_IN : kind,
        entry.path("module", external ? folder : folder.resolve(Setup.MODULES), file),
        folder,
        entry.textMap("env"),
        new Options(plugin, title),
        tools(entry));
  }

  private Map<String, Options> tools(Section entry) {
    Node list = entry.value("tools");
    if (!list.isAbsent() && !list.isList()) {
      throw entry.error("tools", "\"tools\" must be a list. Write it as [{\"name\": \"echo\"}].");
    }
    Map<String, Options> enabled = new LinkedHashMap<>();
    List<String> listed = new ArrayList<>();
    for (Node tool : list.elements()) {
      Section section = new Section(tool, title + ": a tool");
      String toolName = section.text("name");
      if (toolName == null || listed.contains(toolName)) {
        throw section.error("name", "its \"name\" is missing or repeated. List each tool once.");
      }
      listed.add(toolName);
      if (isEnabled(section)) {
        Map<String, Node> members = new LinkedHashMap<>(entry.node().members());
        OWN_KEYS.forEach(members::remove);
        members.putAll(tool.members());
        Node merged = Node.object(tool.place(), members);
        enabled.put(toolName, new Options(merged, title + ", tool '" + toolName + "'"));
      }
    }
    return enabled;
  }

  /** A plugin's or a tool's entry, with its variables put in. */
  private Node expanded(Node entry) {
    Map<String, Node> members = new LinkedHashMap<>(entry.members());
    members.replaceAll(
        (key, value) ->
            key.equals("tools") && value.isList()
                ? value.asList(value.elements().stream().map(this::expanded).toList())
                : value.mapTexts(text -> expanded(key, text)));
    return entry.isObject() ? Node.object(entry.place(), members) : entry;
  }

  private String expanded(String key, String text) {
    if (PATH_KEYS.contains(key)) {
      return variables.expandPath(key, text);
    }
    String value = VARIABLE.matcher(text).find() ? variables.expand(key, text) : text;
    if (!OWN_KEYS.contains(key)) {
      mayBeSecret.add(value);
    }
    return value;
  }
}
