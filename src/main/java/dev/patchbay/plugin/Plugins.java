package dev.patchbay.plugin;

import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.net.Web;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Makes a server of each of a config's plugins. */
public record Plugins(Web web, Path home, Map<String, String> environment) {
  public List<ServerConfig> serversOf(Config config) {
    return List.of();
  }
}
