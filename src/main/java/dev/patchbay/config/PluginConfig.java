package dev.patchbay.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One enabled entry of {@code plugins}.
 *
 * @param server how the gateway treats the plugin. Its target is the {@link Setup}, or is unusable
 *     if the entry has a mistake.
 */
public record PluginConfig(ServerConfig server) {
  /** Where a plugin's code is. */
  public enum Kind {
    BUILT_IN,
    SCRIPT,
    JAR
  }

  /**
   * What a plugin is started with.
   *
   * @param module its file, or for a built-in plugin the file that it takes the place of
   * @param folder the config file's, against which relative paths are resolved
   * @param env for the processes that it runs in or starts
   * @param options the plugin's whole entry
   * @param tools the entries of those that are enabled, by name, with the plugin's options as
   *     defaults
   */
  public record Setup(
      String name,
      Kind kind,
      Path module,
      Path folder,
      Map<String, String> env,
      Options options,
      Map<String, Options> tools)
      implements Target.Local {
    /** The folder beside the config in which a module is found by its name. */
    public static final String MODULES = "plugins";

    /** A tool that is not enabled is never called, so any options do for it. */
    public Options optionsOf(String tool) {
      return tools.getOrDefault(tool, Options.NONE);
    }

    /** One for each enabled tool that is not among those that the plugin has. */
    public List<String> warningsFor(List<String> known) {
      return tools.keySet().stream()
          .filter(tool -> !known.contains(tool))
          .map(tool -> optionsOf(tool).unknown("name", tool, known))
          .toList();
    }

    /** The name of the module's file, without its ending. */
    public String moduleName() {
      return String.valueOf(module.getFileName()).replaceFirst("\\.\\w+$", "");
    }

    @Override
    public String label() {
      return "plugin " + moduleName();
    }
  }

  /** Reads the {@code plugins} of a config file that lies in the folder. */
  static List<PluginConfig> readAll(
      Section root, Path folder, Map<String, String> environment, List<String> warnings) {
    Node list = root.value("plugins");
    if (!list.isAbsent() && !list.isList()) {
      warnings.add(root.remark("plugins", "\"plugins\" is ignored, as it is not a list."));
    }
    List<PluginConfig> plugins = new ArrayList<>();
    for (int i = 0; i < list.elements().size(); i++) {
      new PluginEntry(list.elements().get(i), i + 1, folder, environment)
          .read(warnings)
          .ifPresent(server -> plugins.add(new PluginConfig(server)));
    }
    return List.copyOf(plugins);
  }
}
