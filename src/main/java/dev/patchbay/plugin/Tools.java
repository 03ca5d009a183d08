package dev.patchbay.plugin;

import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.io.Resources;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.tool.Tool;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** Puts a plugin's tools together, and picks those to offer. */
final class Tools {
  private Tools() {}

  /** Gives each definition in the resource the action of its name. */
  static List<Tool> defined(String resource, Map<String, Tool.Action> actions) {
    return Json.parse(Resources.text(Tools.class, resource)).elements().stream()
        .map(Json::fields)
        .map(tool -> new Tool(tool, Objects.requireNonNull(actions.get(tool.text("name")))))
        .toList();
  }

  /** An argument that the tool's schema requires, or has a default for. */
  static String argument(Fields arguments, String name) {
    return Objects.requireNonNull(arguments.text(name));
  }

  static List<Tool> enabled(Setup setup, List<Tool> all) {
    setup
        .warningsFor(all.stream().map(Tool::name).toList())
        .forEach(LoggerFactory.getLogger(Tools.class)::warn);
    return all.stream().filter(tool -> setup.tools().containsKey(tool.name())).toList();
  }
}
