package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.io.StreamPipes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Reads the config again when its file or an env file changes. It polls, because file events miss
 * what editors and deployments do: rename over the file, delete and write it, or swap a symlink
 * above it.
 */
final class ConfigWatcher {
  private static final long POLL_MILLIS = 250;
  private static final String MISSING = "";
  private static final String UNREAD = "unread";

  private final Path file;
  private final long createdAt = System.currentTimeMillis();

  /** The stamp that each file had when it was last read. */
  private Map<Path, String> applied;

  private boolean knowsEnvFiles;

  /** Make this before the first read, so that no save can fall between the two. */
  ConfigWatcher(Path file) {
    this.file = file.toAbsolutePath();
    this.applied = Map.of(this.file, stamp(file));
  }

  void start(Supplier<Config> read, Consumer<Config> onChange) {
    StreamPipes.daemon("config-watcher", () -> watch(read, onChange)).start();
  }

  /** A change counts once it has held still for a poll, which a half-written file does not. */
  private void watch(Supplier<Config> read, Consumer<Config> onChange) {
    Map<Path, String> previous = applied;
    while (true) {
      try {
        Thread.sleep(POLL_MILLIS);
        Map<Path, String> current = new HashMap<>(applied);
        current.replaceAll((path, old) -> stamp(path));
        boolean settled = current.equals(previous) && !MISSING.equals(current.get(file));
        previous = current;
        if (settled && !current.equals(applied)) {
          applied = current;
          onChange.accept(readAndFollow(read, System.currentTimeMillis()));
        } else if (settled && !knowsEnvFiles) {
          readAndFollow(read, createdAt);
        }
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(ConfigWatcher.class)
            .error("{} The config in use stays.", e.getMessage());
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  /** Only a read tells which env files there are, so one saved since its start is read again. */
  private Config readAndFollow(Supplier<Config> read, long since) {
    knowsEnvFiles = true;
    Config config = read.get();
    Map<Path, String> followed = new HashMap<>(applied);
    followed.keySet().removeIf(path -> !path.equals(file) && !config.files().contains(path));
    for (Path path : config.files()) {
      String stamp = stamp(path);
      followed.putIfAbsent(path, path.toFile().lastModified() < since ? stamp : UNREAD);
    }
    applied = followed;
    return config;
  }

  private static String stamp(Path path) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      return attributes.isRegularFile()
          ? attributes.fileKey()
              + " "
              + attributes.size()
              + " "
              + attributes.lastModifiedTime().toMillis()
          : MISSING;
    } catch (IOException e) {
      return MISSING;
    }
  }
}
