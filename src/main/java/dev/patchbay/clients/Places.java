package dev.patchbay.clients;

import java.nio.file.Path;
import java.util.Map;

/** The folders in which clients keep their files on this machine. */
public record Places(Map<String, String> environment, String osName) {
  public static Places here(Map<String, String> environment) {
    return new Places(environment, System.getProperty("os.name"));
  }

  Path home() {
    return folder("HOME", Path.of(System.getProperty("user.home")));
  }

  /** Where desktop apps keep their settings. */
  Path apps() {
    if (isWindows()) {
      return folder("APPDATA", home().resolve("AppData/Roaming"));
    }
    return osName.startsWith("Mac") ? home().resolve("Library/Application Support") : xdg();
  }

  /** For a tool that follows XDG on macOS too. */
  Path tool(String onUnix, String onWindows) {
    return isWindows() ? apps().resolve(onWindows) : xdg().resolve(onUnix);
  }

  Path codex() {
    return folder("CODEX_HOME", home().resolve(".codex"));
  }

  private Path xdg() {
    return folder("XDG_CONFIG_HOME", home().resolve(".config"));
  }

  private boolean isWindows() {
    return osName.startsWith("Windows");
  }

  private Path folder(String variable, Path otherwise) {
    String value = environment.getOrDefault(variable, "");
    return value.isEmpty() ? otherwise : Path.of(value).toAbsolutePath().normalize();
  }
}
