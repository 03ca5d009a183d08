package dev.patchbay.plugin;

import static java.util.stream.Collectors.joining;

import dev.patchbay.config.Options;
import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.config.Target;
import dev.patchbay.io.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a JavaScript plugin as a stdio server. The host's script and the plugin's options travel in
 * the environment, so they need no file, and other users cannot read them in the process list.
 */
final class NodeHost {
  private static final String SCRIPT = Resources.text(NodeHost.class, "host.js");

  private NodeHost() {}

  static Target.Command commandFor(Setup setup) {
    Map<String, String> env = new HashMap<>(setup.env());
    env.put("PATCHBAY_PLUGIN_HOST", SCRIPT);
    env.put("PATCHBAY_PLUGIN_MODULE", setup.module().toString());
    env.put("PATCHBAY_PLUGIN_OPTIONS", setup.options().json());
    env.put(
        "PATCHBAY_PLUGIN_TOOLS",
        setup.tools().values().stream().map(Options::json).collect(joining(",", "[", "]")));
    List<String> args = List.of("-e", "eval(process.env.PATCHBAY_PLUGIN_HOST)", setup.label());
    return new Target.Command("node", args, env, setup.folder());
  }
}
