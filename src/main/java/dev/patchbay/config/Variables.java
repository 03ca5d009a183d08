package dev.patchbay.config;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Expands {@code ${VAR}} and its kin in one entry, and notes what it did and did not find. */
public final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$\\{(?:(?:env:)?([A-Za-z_]\\w*+|/)(?::-((?:\\$\\{[^{}]*+}|[^}])*+))?"
              + "|(input|file|enc:gcm|config|command|workspaceFolder):([^}]++))}");

  final Map<String, String> environment;
  private final Path folder;

  /** Whether the text is not the operator's, and so stays as it is. */
  final boolean verbatim;

  /** The id of each input that was asked for, by the variable that stands in for it. */
  private final Map<String, String> inputs = new HashMap<>();

  /** The values that were put in. */
  final Set<String> values = new LinkedHashSet<>();

  /** The names that had no value, each with the key that it stands under. */
  final Map<String, String> unset = new LinkedHashMap<>();

  /** The names that stay as they are in {@code args}, for the program itself to expand. */
  final Set<String> keptInArgs = new HashSet<>();

  Variables(Map<String, String> environment) {
    this(environment, Path.of("").toAbsolutePath());
  }

  /** The folder is {@code ${workspaceFolder}}. */
  Variables(Map<String, String> environment, Path folder) {
    this(environment, folder, false);
  }

  private Variables(Map<String, String> environment, Path folder, boolean verbatim) {
    this.environment = environment;
    this.folder = folder;
    this.verbatim = verbatim;
  }

  static Variables none() {
    return new Variables(Map.of(), Path.of(""), true);
  }

  /**
   * For an option on the command line, which a desktop client passes with no shell to expand it.
   */
  public static String expandOption(String option, String text, Map<String, String> environment) {
    Variables variables = new Variables(environment);
    String expanded = variables.expand(option, text);
    if (!variables.unset.isEmpty()) {
      throw new ConfigException(option + ": " + variables.unsetProblem());
    }
    return expanded;
  }

  /** The prefix keeps an input called "path" or "pwd" from taking the shell's variable. */
  static String forInput(String id) {
    return "INPUT_" + id.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
  }

  static String userHome(Map<String, String> environment) {
    return environment.getOrDefault("HOME", System.getProperty("user.home"));
  }

  String unsetProblem() {
    String first = unset.keySet().iterator().next();
    String problem =
        (unset.size() == 1
                ? "the variable %s is not set. Set it where Patchbay starts"
                : "the variables %s are not set. Set them where Patchbay starts")
            .formatted(String.join(", ", unset.keySet()));
    return inputs.containsKey(first)
        ? problem + ", as it cannot prompt for ${input:" + inputs.get(first) + "}."
        : problem + ", or write ${" + first + ":-default}.";
  }

  /**
   * Gives an empty text for a variable that is not set, and notes it in {@link #unset}.
   *
   * @throws ConfigException if any other kind of reference has no value
   */
  String expand(String key, String text) {
    return verbatim
        ? text
        : REFERENCE
            .matcher(text)
            .replaceAll(reference -> Matcher.quoteReplacement(valueOf(key, reference)));
  }

  Map<String, String> expand(String key, Map<String, String> texts) {
    Map<String, String> expanded = new LinkedHashMap<>(texts);
    expanded.replaceAll((name, text) -> expand(key, text));
    return expanded;
  }

  /** As {@link #expand}, and a leading {@code ~} is the user's home. */
  String expandPath(String key, String text) {
    return verbatim ? text : expand(key, text.replaceFirst("^~(?=$|[/\\\\])", "\\${userHome}"));
  }

  private String valueOf(String key, MatchResult reference) {
    String name = reference.group(1);
    if (key.equals("args") && keptInArgs.contains(name)) {
      return "${" + name + "}";
    }
    if (name != null) {
      String predefined = predefined(name);
      return predefined != null ? predefined : variable(key, name, reference.group(2));
    }
    String argument = reference.group(4);
    return switch (reference.group(3)) {
      case "input" -> {
        inputs.put(forInput(argument), argument);
        yield variable(key, forInput(argument), null);
      }
      case "file" -> secret(contentOf(expandPath(key, argument)));
      case "enc:gcm" -> secret(MasterCipher.decrypt(argument, environment));
      default ->
          throw new ConfigException(
              "only VS Code knows " + reference.group() + ". Write the value, or ${A_VARIABLE}.");
    };
  }

  private @Nullable String predefined(String name) {
    return switch (name) {
      case "workspaceFolder", "workspaceRoot" -> folder.toString();
      case "workspaceFolderBasename" -> Objects.toString(folder.getFileName(), "");
      case "userHome" -> userHome(environment);
      case "pathSeparator", "/" -> File.separator;
      default -> null;
    };
  }

  private String variable(String key, String name, @Nullable String fallback) {
    String value = environment.get(name);
    if (fallback != null && (value == null || value.isEmpty())) {
      return expand(key, fallback);
    }
    if (value == null) {
      unset.putIfAbsent(name, key);
      return "";
    }
    return secret(value);
  }

  private String contentOf(String file) {
    try {
      return TextFile.read(folder.resolve(file)).strip();
    } catch (InvalidPathException e) {
      throw new ConfigException("${file:...} names no path (" + e.getReason() + "). Correct it.");
    }
  }

  private String secret(String value) {
    values.add(value);
    return value;
  }
}
