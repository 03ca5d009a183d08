package dev.patchbay.store;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.sqlite.SQLiteConfig;

/**
 * Left to itself, the driver copies SQLite to the temp folder at every start, which takes time and
 * disk space, and leaves the copy behind after a kill. So the build unpacks it beside the jar.
 */
final class NativeLibrary {
  private static final String FOLDER_PROPERTY = "org.sqlite.lib.path";
  private static final Map<String, String> SYSTEMS = Map.of("Linux", "Linux", "Mac OS X", "Mac");

  private NativeLibrary() {}

  /** Where the folder does not exist, the driver goes its own way. */
  static void useUnpacked() {
    String system = SYSTEMS.get(System.getProperty("os.name"));
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    if (System.getProperty(FOLDER_PROPERTY) == null
        && system != null
        && !Files.exists(Path.of("/lib/ld-musl-" + processor + ".so.1"))) {
      String jar =
          SQLiteConfig.class.getProtectionDomain().getCodeSource().getLocation().toString();
      Path folder =
          Path.of(URI.create(jar)).resolveSibling("org/sqlite/native/" + system + "/" + processor);
      System.setProperty(FOLDER_PROPERTY, folder.toString());
    }
  }
}
