package dev.patchbay.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One enabled entry of {@code plugins}. */
public record PluginConfig(String name) {
  /** Reads the {@code plugins} of a config file that lies in the folder. */
  static List<PluginConfig> readAll(
      Section root, Path folder, Map<String, String> environment, List<String> warnings) {
    return List.of();
  }
}
