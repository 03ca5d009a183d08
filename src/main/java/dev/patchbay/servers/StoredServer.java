package dev.patchbay.servers;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Egress;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerConfig.Source;
import dev.patchbay.config.ServerConfig.Startup;
import dev.patchbay.config.ServerEntry;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A server in the store.
 *
 * @param entry as in {@code mcpServers}, secrets and all
 * @param trusted whether the operator wrote it. If not, no variable is expanded, and its URL or
 *     command is checked
 */
public record StoredServer(
    String workspace, String name, Fields entry, boolean trusted, boolean enabled) {
  private static final int LONGEST_NAME = 128;

  /** Desktop apps pass on almost no PATH, so a command keeps the one with which it was added. */
  public static Fields withPresentPath(Fields entry, Map<String, String> environment) {
    String path = environment.get("PATH");
    return path == null || !entry.has("command")
        ? entry
        : entry.with("env", entry.fields("env").withDefaults(Fields.of("PATH", path)));
  }

  public static String checkName(String name) {
    if (name.isBlank() || name.length() > LONGEST_NAME || name.matches("(?s).*\\p{Cc}.*")) {
      throw new ConfigException(
          "A server's name is one line of up to " + LONGEST_NAME + " characters.");
    }
    return name;
  }

  public StoredServer withEntry(Fields other) {
    return new StoredServer(workspace, name, other, trusted, enabled);
  }

  /** A fault makes its target {@link Target.Unusable}. */
  public ServerConfig toConfig(Path home, Map<String, String> environment, Egress egress) {
    ServerConfig config =
        trusted
            ? ServerEntry.parse(
                entry.toString(), name, Source.STORE, Startup.LAZY, "the store", home, environment)
            : egress.guard(
                ServerEntry.parseVerbatim(
                    entry.toString(), name, Source.STORE, Startup.LAZY, "the store", home),
                List.of());
    return enabled ? config : config.with(Startup.DISABLED);
  }

  /** Refuses an entry that could not be used here. */
  public void check(Path home, Map<String, String> environment, Egress egress) {
    if (toConfig(home, environment, egress).target() instanceof Target.Unusable unusable) {
      throw new ConfigException(unusable.reason());
    }
  }

  /** Refuses those of the keys that mean nothing. An imported entry may have others, which stay. */
  public void refuseIgnored(List<String> keys, Path home, Map<String, String> environment) {
    List<String> warnings =
        trusted
            ? ServerEntry.warningsAbout(entry.toString(), name, "the store", home, environment)
            : ServerEntry.warningsAboutVerbatim(entry.toString(), name, "the store", home);
    for (String warning : warnings) {
      if (keys.stream().anyMatch(key -> warning.contains(": \"" + key + "\""))) {
        throw new ConfigException(warning.replace(", and is ignored", ""));
      }
    }
  }
}
