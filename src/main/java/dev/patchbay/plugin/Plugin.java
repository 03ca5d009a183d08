package dev.patchbay.plugin;

import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.tool.Tool;
import java.util.List;

/**
 * A set of tools in Java. A jar names its implementation in {@code
 * META-INF/services/dev.patchbay.plugin.Plugin}.
 */
public interface Plugin {
  /**
   * Starts the plugin, and gives all of its tools. Only those that the config enables are offered.
   *
   * @throws Exception to fail the start with the exception's message
   */
  List<Tool> tools(Setup setup) throws Exception;

  /** Frees what {@link #tools} took, when the plugin is reconfigured or Patchbay ends. */
  default void close() {}
}
