package dev.patchbay.e2e.dialects;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigFile;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A folder whose config files are read in this process, where a launch for each would be slow. */
final class Project {
  final Path folder;
  final Map<String, String> environment = new HashMap<>();

  Project(Sandbox sandbox) {
    folder = sandbox.newFolder();
    environment.put("HOME", folder.resolve("home").toString());
  }

  Path write(String file, String text) {
    return Sandbox.write(folder.resolve(file), text);
  }

  /** In a JSON file, single quotes stand for double ones. */
  Config read(String file, String text) {
    return ConfigFile.read(
        write(file, file.endsWith(".json") ? text.replace('\'', '"') : text), environment);
  }

  /** A config with this entry as server "s", and a sound one beside it. */
  Config withEntry(String entry) {
    return read("mcp.json", "{'mcpServers': {'sound': {'command': 'x'},\n's': " + entry + "}}");
  }

  static ServerConfig server(Config config, String name) {
    return config.workspaces().get(Config.DEFAULT_WORKSPACE).stream()
        .filter(server -> server.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No server '" + name + "' in " + config));
  }

  /** Server "s" in a line: its command and arguments, its wire and URL, or its problem. */
  static String address(Config config) {
    Target target = server(config, "s").target();
    if (target instanceof Target.Command command) {
      return command.program() + " " + command.args() + " " + command.env();
    }
    return target instanceof Target.Remote remote
        ? remote.wire() + " " + remote.url() + " " + remote.headers()
        : ((Target.Unusable) target).reason();
  }
}
