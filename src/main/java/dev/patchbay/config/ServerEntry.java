package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonToken;
import dev.patchbay.config.ServerConfig.Era;
import dev.patchbay.config.ServerConfig.Source;
import dev.patchbay.config.ServerConfig.Startup;
import dev.patchbay.config.ServerConfig.Timeouts;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one server's entry. A fault makes that server {@link Target.Unusable}, and no other. */
public final class ServerEntry {
  private static final Map<String, Era> ERAS =
      Map.of("auto", Era.AUTO, "legacy", Era.LEGACY, "modern", Era.MODERN);
  private static final Map<String, Boolean> ISOLATIONS = Map.of("shared", false, "session", true);

  private final Entry entry;
  private final Variables variables;
  private boolean malformed;

  final List<String> warnings = new ArrayList<>();

  /** The env file that it names, whether or not that exists. */
  final List<Path> files = new ArrayList<>();

  ServerEntry(Entry entry, Variables variables) {
    this.entry = entry;
    this.variables = entry.written().at("verbatim").isTrue() ? Variables.none() : variables;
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
      Source source,
      Startup startup,
      String place,
      Path folder,
      Map<String, String> environment) {
    return parse(json, name, source, startup, place, folder, new Variables(environment, folder));
  }

  /**
   * As {@link #parse}, for an entry that someone else wrote. It gets nothing from the environment
   * or from a file, and its command is one word. The caller still has to check its command or URL.
   */
  public static ServerConfig parseVerbatim(
      String json, String name, Source source, Startup startup, String place, Path folder) {
    return parse(json, name, source, startup, place, folder, Variables.none());
  }

  private static ServerConfig parse(
      String json,
      String name,
      Source source,
      Startup startup,
      String place,
      Path folder,
      Variables variables) {
    try {
      return of(json, name, place, folder, variables).read(source, startup);
    } catch (ConfigException e) {
      return unusable(name, source, startup, e);
    }
  }

  /** What {@link #parse} passes over in an entry, such as a misspelt key. */
  public static List<String> warningsAbout(
      String json, String name, String place, Path folder, Map<String, String> environment) {
    return warningsAbout(of(json, name, place, folder, new Variables(environment, folder)));
  }

  /** The same for {@link #parseVerbatim}. */
  public static List<String> warningsAboutVerbatim(
      String json, String name, String place, Path folder) {
    return warningsAbout(of(json, name, place, folder, Variables.none()));
  }

  private static List<String> warningsAbout(ServerEntry entry) {
    entry.read(Source.STORE, Startup.LAZY);
    return entry.warnings;
  }

  private static ServerEntry of(
      String json, String name, String place, Path folder, Variables variables) {
    Entry.Translation translation =
        variables.verbatim
            ? (written, warnings) -> written.node()
            : new ClientEntry(ClientEntry.Client.ANY, false);
    Node node = new JsonSyntax().parse(place, json.getBytes(StandardCharsets.UTF_8));
    return new ServerEntry(new Entry(name, node, translation, folder), variables);
  }

  ServerConfig read(Source source, Startup otherwise) {
    Startup startup = startup(entry.written(), otherwise);
    try {
      return read(entry.canonical(warnings), source, startup);
    } catch (ConfigException | Unavailable e) {
      malformed = e instanceof ConfigException;
      return unusable(entry.name(), source, startup, e);
    }
  }

  /** Whether {@link #read} met a mistake, as opposed to something that this machine lacks. */
  boolean isMalformed() {
    return malformed;
  }

  private ServerConfig read(Section keys, Source source, Startup startup) {
    List.of("disabled", "enabled", "required", "lazy", "verbatim")
        .forEach(key -> keys.flag(key, false));
    Era era = keys.choice("era", ERAS, Era.AUTO);
    Appearance appearance = appearance(keys);
    Timeouts timeouts = timeouts(keys);
    boolean isolated = keys.choice("isolation", ISOLATIONS, false);
    Target target = new TargetEntry(keys, entry.folder(), variables, files, warnings).read();
    Duration indexEvery = indexEvery(keys, target);
    warnings.addAll(keys.ignoredKeys());
    return new ServerConfig(
        entry.name(),
        source,
        target,
        era,
        appearance,
        timeouts,
        startup,
        isolated,
        indexEvery,
        Secrets.of(target, variables.values));
  }

  private static ServerConfig unusable(
      String name, Source source, Startup startup, RuntimeException cause) {
    Target target = new Target.Unusable(String.valueOf(cause.getMessage()));
    return ServerConfig.of(name, source, target, Era.AUTO)
        .with(Appearance.prefixed(name))
        .with(startup);
  }

  /** Never fails, because a faulty entry may be disabled or required too. */
  private static Startup startup(Node written, Startup otherwise) {
    if (otherwise == Startup.DISABLED
        || written.at("disabled").isTrue()
        || written.at("enabled").type() == JsonToken.VALUE_FALSE) {
      return Startup.DISABLED;
    }
    if (written.at("required").isTrue()) {
      return Startup.REQUIRED;
    }
    Node lazy = written.at("lazy");
    if (lazy.isAbsent()) {
      return otherwise;
    }
    return lazy.isTrue() ? Startup.LAZY : Startup.EAGER;
  }

  private Appearance appearance(Section keys) {
    String instructions = Objects.requireNonNullElse(keys.text("instructions"), "");
    return new Appearance(
        Objects.requireNonNullElse(keys.text("prefix"), entry.name()),
        true,
        keys.texts("aliases"),
        keys.get("only") == null ? Appearance.EVERY_TOOL : keys.texts("only"),
        keys.texts("hide"),
        overrides(keys.section("tools")),
        instructions.isBlank()
            ? List.of()
            : List.of(new Appearance.Instruction("user", instructions)),
        keys.flag("pin", false));
  }

  private Map<String, Appearance.ToolOverride> overrides(Section tools) {
    Map<String, Appearance.ToolOverride> overrides = new LinkedHashMap<>();
    for (String ownName : tools.keys()) {
      Section tool = tools.section(ownName);
      String name = tool.text("name");
      String description = tool.text("description");
      if (name != null && !name.matches("[\\w-]{1,128}")) {
        throw tool.error("name", "clients refuse this name. Use up to 128 of A-Z a-z 0-9 _ -.");
      }
      if (name != null || description != null) {
        overrides.put(ownName, new Appearance.ToolOverride(name, description));
      }
      warnings.addAll(tool.typos().values());
    }
    return overrides;
  }

  private static @Nullable Duration indexEvery(Section keys, Target target) {
    Duration period = keys.seconds("indexSeconds", Duration.ofMinutes(10));
    if (!keys.flag("index", false)) {
      return null;
    }
    if (target instanceof Target.Remote remote && remote.signIn().perUser()) {
      throw keys.error(
          "index",
          "each user has credentials of their own for this server, and an index would show one user's resources to all. Remove \"index\".");
    }
    return period;
  }

  private static Timeouts timeouts(Section keys) {
    Timeouts given =
        Timeouts.DEFAULT.withQuiet(keys.seconds("timeoutSeconds", Timeouts.DEFAULT.quiet()));
    return new Timeouts(
        keys.seconds("startTimeoutSeconds", given.start()),
        given.quiet(),
        keys.seconds("maxTimeoutSeconds", given.ceiling()));
  }
}
