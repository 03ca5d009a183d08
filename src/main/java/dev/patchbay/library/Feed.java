package dev.patchbay.library;

import dev.patchbay.catalog.Names;
import dev.patchbay.config.Config;
import dev.patchbay.config.Glob;
import dev.patchbay.config.ServerConfig;
import java.nio.file.Path;
import java.util.List;

/**
 * A server whose resources are indexed.
 *
 * @param configFile processes with other config files share the store, and their servers may have
 *     the same names
 */
public record Feed(Path configFile, String workspace, ServerConfig server) {
  public static List<Feed> allIn(Config config, Path configFile, String workspace) {
    return config.servers(workspace).stream()
        .filter(server -> server.indexEvery() != null)
        .map(server -> new Feed(configFile, workspace, server))
        .toList();
  }

  /** The server's name, and then the rest of what tells it from others. */
  String key() {
    return server.name() + "\n" + workspace + endOfKeys(configFile);
  }

  static String endOfKeys(Path configFile) {
    return "\n" + configFile.toAbsolutePath().normalize();
  }

  static String serverOf(String key) {
    return key.substring(0, key.indexOf('\n'));
  }

  /** As for reading its resources through the gateway. */
  boolean isOpenTo(List<String> patterns) {
    return Glob.anyMatches(patterns, Names.everyNameOf(server));
  }
}
